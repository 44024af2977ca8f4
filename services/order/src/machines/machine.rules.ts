import { type Customer, type Machine, Refusal } from '#libs/contracts';

export function checkChannel(machine: Machine, customer: Customer): Refusal | undefined {
  if (machine.appId === customer.appId) return undefined;
  return Refusal.forbidden('wrong_channel', 'This machine is sold through another mini-program.');
}

export function refuseUnavailable(reason: string): Refusal {
  const message = `This machine takes no orders at the moment: ${reason.replaceAll('_', ' ')}.`;
  return Refusal.conflict('machine_unavailable', message);
}

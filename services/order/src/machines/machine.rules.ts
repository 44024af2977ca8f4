import { type Customer, type Machine, MachineKind, type Offer, Refusal } from '#libs/contracts';

export function checkChannel(
  machine: Machine,
  customer: Pick<Customer, 'appId'>,
): Refusal | undefined {
  if (machine.appId === customer.appId) return undefined;
  return Refusal.forbidden('wrong_channel', 'This machine is sold through another mini-program.');
}

export function checkActive(machine: Machine): Refusal | undefined {
  return machine.inactive ? refuseUnavailable('inactive') : undefined;
}

/** Why the catalog alone rules out a new order, so that the device need not be asked. */
export function closedReason({ inactive, kind, offers }: Machine): string | undefined {
  if (inactive) return 'inactive';
  return kind === MachineKind.ARCADE && offers.length === 0 ? 'no_offers' : undefined;
}

export function chooseOffer(machine: Machine, offerId: string): Offer | Refusal {
  const reason = closedReason(machine);
  if (reason !== undefined) return refuseUnavailable(reason);

  const offer = machine.offers.find(({ id }) => id === offerId);
  if (offer) return offer;
  return machine.offSaleOfferIds.includes(offerId)
    ? Refusal.conflict('offer_not_on_sale', 'This offer is not on sale now. Choose another.')
    : Refusal.notFound('offer_not_found', 'This machine has no such offer.');
}

export function refuseUnavailable(reason: string): Refusal {
  const message = `This machine takes no orders at the moment: ${reason.replaceAll('_', ' ')}.`;
  return Refusal.conflict('machine_unavailable', message);
}

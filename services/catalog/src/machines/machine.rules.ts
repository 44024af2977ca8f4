import {
  type CreateMachineRequest,
  type Fields,
  isImei,
  MachineKind,
  Refusal,
} from '#libs/contracts';
import { checkOffers, priceFault, PRINTER_HAS_NO_OFFERS } from '../offers/offer.rules.js';
import { checkId, checkName } from '../record.rules.js';
import { checkPrices, tidyPrices } from './price.rules.js';

type NewMachine = Fields<CreateMachineRequest>;

const PLAIN_FIELDS = [
  'storeId',
  'appId',
  'kind',
  'name',
  'deviceId',
  'sidePriceFen',
  'firstBinding',
] as const;

export const MACHINE_NOT_FOUND = Refusal.notFound('machine_not_found', 'There is no such machine.');

export const ARCADE_HAS_NO_SIDE_PRICE = invalid('An arcade machine has no price for a side.');

export function checkMachine(machine: NewMachine): Refusal | undefined {
  const refusal = checkId(machine.id) ?? checkId(machine.appId, 'appId') ?? checkName(machine.name);
  if (refusal) return refusal;

  switch (machine.kind) {
    case MachineKind.PRINTER:
      return checkPrinter(machine);
    case MachineKind.ARCADE:
      return checkArcade(machine);
    default:
      return invalid('A machine is a printer or an arcade machine.');
  }
}

export function checkSidePrice(sidePriceFen: number): Refusal | undefined {
  const fault = priceFault(sidePriceFen);
  return fault === undefined ? undefined : invalid(fault);
}

/** Equal for two requests that differ at most in the order of their offers and prices. */
export function fingerprintOf(machine: NewMachine): string {
  const offers = machine.offers.map(({ id, coins, priceFen }) => `${id} ${coins} ${priceFen}`);
  const plain = PLAIN_FIELDS.map((field) => machine[field]);
  return JSON.stringify([...plain, offers.toSorted(), tidyPrices(machine.prices)]);
}

function checkPrinter(printer: NewMachine): Refusal | undefined {
  const { deviceId, offers, sidePriceFen = 0, prices } = printer;
  if (offers.length > 0) return invalid(PRINTER_HAS_NO_OFFERS);
  return (
    checkSidePrice(sidePriceFen) ??
    checkPrices(sidePriceFen, prices) ??
    checkId(deviceId, 'deviceId')
  );
}

function checkArcade({ deviceId, offers, sidePriceFen, prices }: NewMachine): Refusal | undefined {
  if (!isImei(deviceId)) return invalid("A board's IMEI is 15 digits.");
  if (sidePriceFen !== undefined || prices.length > 0) return ARCADE_HAS_NO_SIDE_PRICE;
  return checkOffers(offers);
}

function invalid(message: string): Refusal {
  return Refusal.invalid('invalid_machine', message);
}

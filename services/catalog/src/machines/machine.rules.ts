import {
  type CreateMachineRequest,
  type Fields,
  isImei,
  type Machine,
  MachineKind,
  MAX_COINS_PER_COMMAND,
  Refusal,
} from '#libs/contracts';
import { formatYuan, MAX_ORDER_FEN } from '#libs/money';
import { checkId, checkName } from '../record.rules.js';

type NewMachine = Fields<CreateMachineRequest>;

const MAX_OFFERS = 20;
const PLAIN_FIELDS = ['storeId', 'appId', 'kind', 'name', 'deviceId', 'sidePriceFen'] as const;

export const MACHINE_NOT_FOUND = Refusal.notFound('machine_not_found', 'There is no such machine.');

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

/** The order of the offers does not count, since it is not stored. */
export function isSameMachine(stored: Fields<Machine>, wanted: NewMachine): boolean {
  return (
    PLAIN_FIELDS.every((field) => stored[field] === wanted[field]) &&
    stored.offers.length === wanted.offers.length &&
    stored.offers.every((a) =>
      wanted.offers.some((b) => a.id === b.id && a.coins === b.coins && a.priceFen === b.priceFen),
    )
  );
}

function checkPrinter({ deviceId, offers, sidePriceFen = 0 }: NewMachine): Refusal | undefined {
  if (offers.length > 0) return invalid('A printer has a price for each side, and no offers.');
  return checkId(deviceId, 'deviceId') ?? checkPrice(sidePriceFen);
}

function checkArcade({ deviceId, offers, sidePriceFen }: NewMachine): Refusal | undefined {
  if (!isImei(deviceId)) return invalid("A board's IMEI is 15 digits.");
  if (sidePriceFen !== undefined || offers.length === 0 || offers.length > MAX_OFFERS) {
    return invalid(`An arcade machine has 1 to ${MAX_OFFERS} offers, and no price for a side.`);
  }
  if (new Set(offers.map((offer) => offer.id)).size < offers.length) {
    return invalid('Two offers have the same id.');
  }
  if (offers.some(({ coins }) => coins < 1 || coins > MAX_COINS_PER_COMMAND)) {
    return invalid(`An offer is for 1 to ${MAX_COINS_PER_COMMAND} coins.`);
  }
  return offers
    .map((offer) => checkId(offer.id, "An offer's id") ?? checkPrice(offer.priceFen))
    .find((refusal) => refusal !== undefined);
}

function checkPrice(priceFen: number): Refusal | undefined {
  if (priceFen >= 1 && priceFen <= MAX_ORDER_FEN) return undefined;
  return invalid(`A price is from ${formatYuan(1)} to ${formatYuan(MAX_ORDER_FEN)}.`);
}

function invalid(message: string): Refusal {
  return Refusal.invalid('invalid_machine', message);
}

import {
  type Machine,
  MachineKind,
  namesOf,
  type OfferChoice,
  PrinterCondition,
} from '#libs/contracts';
import { checkDevice, checkOnSale, chooseOffer, refuseUnavailable } from './machine.rules.js';

const ten = { id: 'ten', coins: 10, priceFen: 1_000 };
const machine = (changes: object) =>
  ({
    kind: MachineKind.ARCADE,
    inactive: false,
    offers: [ten],
    offSaleOfferIds: ['off'],
    ...changes,
  }) as Machine;

it.each([
  [{}, undefined],
  [{ inactive: true }, 'inactive'],
  [{ offers: [] }, 'no_offers'],
  [{ offers: [], inactive: true }, 'inactive'],
  [{ kind: MachineKind.PRINTER, offers: [] }, undefined],
  [{ kind: MachineKind.PRINTER, offers: [], inactive: true }, 'inactive'],
])('a machine with %j is closed for the reason %s', (changes, reason) => {
  expect(checkOnSale(machine(changes))?.reason).toBe(reason);
});

it.each([
  ['ten', {}, ten],
  ['off', {}, { code: 'offer_not_on_sale' }],
  ['nine', {}, { code: 'offer_not_found' }],
  ['ten', { inactive: true }, { code: 'machine_unavailable', reason: 'inactive' }],
  ['off', { offers: [] }, { code: 'machine_unavailable', reason: 'no_offers' }],
])('choosing %s at a machine with %j', (offerId, changes, outcome) => {
  expect(chooseOffer(machine(changes), { offerId } as OfferChoice)).toMatchObject(outcome);
});

const changed = { code: 'offer_changed', message: expect.stringContaining('10 coins for ¥10.00') };
it.each([
  [{ expectedCoins: 10, expectedPriceFen: 1_000 }, ten],
  [{ expectedCoins: 10 }, ten],
  [{ expectedPriceFen: 1_000 }, ten],
  [{ expectedCoins: 12, expectedPriceFen: 1_000 }, changed],
  [{ expectedCoins: 10, expectedPriceFen: 999 }, changed],
  [{ expectedCoins: 9 }, changed],
  [{ expectedPriceFen: 1_001 }, changed],
])('choosing ten coins for ¥10 after being shown %j', (shown, outcome) => {
  const choice = { offerId: 'ten', ...shown } as OfferChoice;
  expect(chooseOffer(machine({}), choice)).toMatchObject(outcome);
});

it.each([
  [{}, undefined],
  [{ capabilitiesVersion: 4 }, 'printer_changed'],
  [{ id: 'p2' }, 'printer_changed'],
  [{ unavailableReason: 'maintenance' }, 'machine_unavailable'],
  [{ unavailableReason: 'jam', capabilitiesVersion: 4 }, 'printer_changed'],
  [{ unavailableReason: 'not_set_up', capabilitiesVersion: undefined }, 'machine_unavailable'],
])('a quote for version 3 of a printer that now has %j meets %s', (changes, code) => {
  const device = { id: 'p1', capabilitiesVersion: 3, ...changes };
  expect(checkDevice(device, { printerId: 'p1', capabilitiesVersion: 3 })?.code).toBe(code);
});

it('passes on a reason that it does not know, with a general sentence', () => {
  expect(refuseUnavailable('door_open')).toMatchObject({
    reason: 'door_open',
    message: 'This machine takes no orders at the moment.',
  });
});

it.each(namesOf(PrinterCondition).filter((name) => name !== 'ready'))(
  "has a sentence for a printer's condition %s",
  (reason) => {
    expect(refuseUnavailable(reason).message).not.toBe(refuseUnavailable('door_open').message);
  },
);

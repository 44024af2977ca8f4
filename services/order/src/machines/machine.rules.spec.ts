import { type Machine, MachineKind } from '#libs/contracts';
import { chooseOffer, closedReason } from './machine.rules.js';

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
  expect(closedReason(machine(changes))).toBe(reason);
});

it.each([
  ['ten', {}, ten],
  ['off', {}, { code: 'offer_not_on_sale' }],
  ['nine', {}, { code: 'offer_not_found' }],
  ['ten', { inactive: true }, { code: 'machine_unavailable' }],
  ['off', { offers: [] }, { code: 'machine_unavailable' }],
])('choosing %s at a machine with %j', (offerId, changes, outcome) => {
  expect(chooseOffer(machine(changes), offerId)).toMatchObject(outcome);
});

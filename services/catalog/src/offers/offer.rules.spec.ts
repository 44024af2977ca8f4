import { type OfferTerms, toTimestamp } from '#libs/contracts';
import { checkDefaultOffers, checkOwnOffers } from './offer.rules.js';

const offer = (changes: object = {}) =>
  ({ id: 'ten', coins: 10, priceFen: 1_000, enabled: true, ...changes }) as OfferTerms;
const many = (length: number) => Array.from({ length }, (_, n) => offer({ id: `o${n}` }));
const at = (ms: number) => toTimestamp(new Date(ms));

describe.each([
  ["a machine's own list", checkOwnOffers],
  ["a tenant's defaults", checkDefaultOffers],
])('%s', (_list, check) => {
  it.each([
    ['no offers', []],
    ['20 offers', many(20)],
    ['the least', [offer({ coins: 1, priceFen: 1 })]],
    ['the most', [offer({ coins: 1_000, priceFen: 1_000_000 })]],
  ])('may have %s', (_case, offers) => {
    expect(check(offers)).toBeUndefined();
  });

  it.each([
    ['21 offers', many(21), 'at most 20'],
    ['one id twice', [offer(), offer({ enabled: false })], 'same id'],
    ['no coins', [offer({ coins: 0 })], '1 to 1000 coins'],
    ['more coins than a command takes', [offer({ coins: 1_001 })], '1 to 1000 coins'],
    ['a free offer', [offer({ priceFen: 0 })], 'A price is from ¥0.01'],
    ['a price over the largest order', [offer({ priceFen: 1_000_001 })], 'A price is from'],
    ['a wrong offer that is disabled', [...many(2), offer({ coins: 0, enabled: false })], 'coins'],
    ['an id with a space', [offer({ id: 'a b' })], "An offer's id must be"],
  ])('may not have %s', (_case, offers, cause) => {
    expect(check(offers)).toMatchObject({
      kind: 'invalid',
      message: expect.stringContaining(cause),
    });
  });
});

it.each([
  ['only a start', { validFrom: at(5) }, true],
  ['only an end', { validUntil: at(5) }, true],
  ['one millisecond', { validFrom: at(5), validUntil: at(6) }, true],
  ['no length', { validFrom: at(5), validUntil: at(5) }, false],
  ['its end first', { validFrom: at(6), validUntil: at(5) }, false],
])('judges a period with %s', (_case, period, fitsDefault) => {
  const offers = [offer(period)];

  expect(checkDefaultOffers(offers)?.code).toBe(fitsDefault ? undefined : 'invalid_offers');
  expect(checkOwnOffers(offers)?.message).toContain('Only a default offer');
});

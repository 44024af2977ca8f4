import fc from 'fast-check';
import { explain } from '../../apps/miniapp/src/language/explain.rules.js';
import { yuan } from '../../apps/miniapp/src/language/format.js';
import { codeOfSticker } from '../../apps/miniapp/src/machines/sticker.rules.js';
import { storyOf } from '../../apps/miniapp/src/orders/story.rules.js';
import { choicesOf, nearestPrice } from '../../apps/miniapp/src/print/options.rules.js';

const SEEDED = { seed: 1, numRuns: 300 };

describe('a sticker', () => {
  it.each([
    [{ scene: 'M8Q2' }, 'M8Q2'],
    [{ scene: 'm8q2' }, 'M8Q2'],
    [{ q: 'https%3A%2F%2Fexample.com%2Fm%2FM8Q2' }, 'M8Q2'],
    [{ q: 'https://example.com/shop/m/M8Q2/?from=100%#top' }, 'M8Q2'],
    [{ q: 'https://example.com/m/860000000000017' }, '860000000000017'],
    [{ q: 'https://example.com/?next=/m/M8Q2' }, undefined],
    [{ q: 'https://example.com/m/' }, undefined],
    [{ q: 'M8Q2' }, undefined],
    [{ scene: '../orders' }, undefined],
    [{}, undefined],
  ])('%j is %s', (query, code) => {
    expect(codeOfSticker(query)).toBe(code);
  });
});

describe('an order in plain words', () => {
  const ORDER = {
    ...{ purchase: 'coins', paidWith: 'wechat', payment: 'paid', ordered: 10, delivered: 0 },
    ...{ refundedFen: 0, refundOwedFen: 0, machineName: 'A1', storeName: 'Library' },
  };
  const printing = (progress?: object) => ({
    purchase: 'print',
    fulfilment: 'in_progress',
    progress,
  });

  it.each([
    [{ fulfilment: 'failed', payment: 'pending' }, 'Closed', '订单已关闭'],
    [
      { fulfilment: 'failed', payment: 'closed' },
      'Closed, and nothing was charged',
      '订单已关闭，没有扣款',
    ],
    [
      { fulfilment: 'failed', refundOwedFen: 1000 },
      'No coins dropped, ¥10 is on its way back',
      '没有出币，¥10 正在退回',
    ],
    [{ fulfilment: 'review' }, 'We are checking what came out', '正在核实'],
    [
      { fulfilment: 'review', purchase: 'top_up' },
      'We are checking this top-up',
      '正在核实这笔充值',
    ],
    [{ fulfilment: 'delivered', delivered: 1 }, '1 coin dropped', '已出币 1 枚'],
    [
      { fulfilment: 'partial', delivered: 7, refundedFen: 300, refundOwedFen: 705 },
      '7 of 10 coins dropped, ¥3 has been refunded, ¥7.05 is on its way back',
      '10 枚币出了 7 枚，¥3 已退回，¥7.05 正在退回',
    ],
    [
      { fulfilment: 'failed', paidWith: 'wallet', returnedCoins: 10, refundedFen: 800 },
      'No coins dropped, 10 coins went back to your wallet',
      '没有出币，10 枚币已退回钱包',
    ],
    [printing(), 'Paid, and waiting for the printer', '已支付，等待打印完成'],
    [printing({ stage: 'queued', jobsAhead: 0 }), 'You are next', '马上轮到你'],
    [printing({ stage: 'printing', printed: 0 }), 'Printing…', '正在打印…'],
  ])('%j', (state, en, zh) => {
    expect(storyOf({ ...ORDER, ...state }, 'en').headline).toBe(en);
    expect(storyOf({ ...ORDER, ...state }, 'zh').headline).toBe(zh);
  });

  it("shows the server's sentence for a holdup that it does not know", () => {
    const order = {
      ...ORDER,
      ...printing({ holdup: 'door_open', holdupMessage: 'A door is open.' }),
    };
    expect(storyOf(order, 'en').advice).toBe('A door is open. Please tell the staff.');
  });
});

it.each(['new_code', 'constructor'])("shows the server's sentence for the problem %s", (code) => {
  expect(explain({ code, detail: 'Why.' }, 'zh')).toEqual({
    message: '出了点问题，请重试。',
    detail: 'Why.',
  });
});

it('shows every amount to the fen', () => {
  fc.assert(
    fc.property(fc.nat(1_000_000), (fen) => Math.round(100 * Number(yuan(fen).slice(1))) === fen),
    SEEDED,
  );
});

it('lets each option on sale be chosen, and never ends on a combination that is not', () => {
  const all = ['A4', 'A3'].flatMap((paper) =>
    [false, true].flatMap((colour) =>
      [false, true].map((duplex) => ({ paper, colour, duplex, priceFen: 1 })),
    ),
  );
  const option = fc.constantFrom('paper', 'colour', 'duplex');
  fc.assert(
    fc.property(
      fc.shuffledSubarray(all, { minLength: 1 }),
      fc.constantFrom(...all),
      option,
      (prices, before, name) => {
        for (const value of choicesOf(prices, name)) {
          const after = nearestPrice(prices, { ...before, [name]: value }, name);
          expect(prices).toContain(after);
          expect(after[name]).toBe(value);
        }
        expect(nearestPrice(prices, before) === before).toBe(prices.includes(before));
      },
    ),
    SEEDED,
  );
});

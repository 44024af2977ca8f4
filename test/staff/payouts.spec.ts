import { Books } from '#libs/contracts';
import { problem } from '../../services/admin/test/office.js';
import {
  type BookOffice,
  monthsAgo,
  openBookOffice,
  startOf,
  sumOf,
  today,
} from './book-office.js';

let office: BookOffice;
beforeAll(async () => {
  office = await openBookOffice();
});
afterAll(() => office.bed.close());

const [NOW, M1, M2, M3, M4] = [0, 1, 2, 3, 4].map(monthsAgo);
const BALANCE = 'resellers/city/balance';
const figures = (balanceFen: number, heldFen: number, payableFen: number) =>
  expect.objectContaining({ balanceFen, heldFen, payableFen });

describe('paying resellers', () => {
  it('holds each month for the period that it was closed with', async () => {
    const { owner, at, ...books } = await office.openBooks();
    const held = await books.sell(M2, 1_000);
    await books.sell(M1, 100);
    expect(await books.read('holding-period')).toEqual({ days: 7 });
    expect(await owner.put(at('holding-period'), { days: 181 })).toEqual(
      problem(400, 'invalid_request', 'days'),
    );

    await owner.put(at('holding-period'), { days: 180 });
    const { payableFrom } = (await books.close(M2)).body;
    expect(Date.parse(payableFrom) - startOf(M1).getTime()).toBe(180 * 86_400_000);
    await owner.put(at('holding-period'), { days: 0 });
    expect(await books.read(BALANCE)).toEqual(figures(330, 330, 0));
    expect(await books.pay('p', 1)).toEqual(problem(409, 'not_payable', '¥3.30 is held'));

    await books.reverse(held, M1, 500);
    await books.close(M1);
    expect(await books.read(BALANCE)).toEqual(figures(180, 150, 30));
    expect(await owner.auditOf(books.tenantId)).toMatchObject([
      { before: { days: 180 }, after: { days: 0 } },
      { before: { days: 7 }, after: { days: 180 } },
    ]);
  });

  it('carries a negative balance forward, and nets it against later earnings', async () => {
    const books = await office.openBooks();
    const sale = await books.sell(M4, 1_000);
    await books.close(M4);
    await books.pay('p', 300, { paidOn: `${M3}-10` });
    await books.reverse(sale, M3, 0);
    await books.close(M3);
    expect((await books.read(`resellers/city/statements/${M3}`)).reseller).toMatchObject({
      ...{ openingFen: 300, earnedFen: 0, reversedFen: 300, paidFen: 300, closingFen: -300 },
    });
    expect(await books.read(BALANCE)).toEqual(figures(-300, 0, 0));

    await books.sell(M2, 1_000);
    await books.sell(M2, 500, { storeId: 'west' });
    expect(await books.read(BALANCE)).toEqual(figures(150, 150, 0));
    await books.close(M2);
    expect(await books.read(`resellers/city/statements/${M2}`)).toMatchObject({
      reseller: { openingFen: -300, earnedFen: 450, closingFen: 150 },
      stores: [{ earnedFen: 300 }, { earnedFen: 150 }],
    });
    expect(await books.pay('q', 151)).toEqual(problem(409, 'not_payable', '¥1.50'));
    expect((await books.pay('q', 150)).status).toBe(200);
  });

  it('never overpays or repeats, whatever is sent at once', async () => {
    const books = await office.openBooks();
    await books.sell(M2, 1_000);
    await books.close(M2);
    const record = (id: string) =>
      office.bed.bus.call(Books.recordPayout, {
        ...{ tenantId: books.tenantId, staffId: 'x', preview: false },
        payout: { id, resellerId: 'city', amountFen: 140n, paidOn: today, reference: '0012345' },
      });
    const answers = await Promise.all([...'aabbccdd'].map(record));

    expect(answers.filter((answer) => answer.created)).toHaveLength(2);
    const [{ id }, ...others] = await books.lines('payouts?limit=1&resellerId=city');
    expect(others).toHaveLength(1);
    expect((await books.pay(id, 140)).status).toBe(200);
    expect(await books.pay(id, 20)).toEqual(problem(409, 'payout_exists', 'amountFen'));
    expect(await books.pay('e', 1, { paidOn: '2999-01-01' })).toEqual(problem(400, 'invalid_date'));
    expect(await books.pay('e f', 1)).toEqual(problem(400, 'invalid_id'));
    expect(await books.read(BALANCE)).toEqual(figures(20, 0, 20));
  });

  it('releases an undone payout at once, holds a bonus, and takes a penalty at once', async () => {
    const books = await office.openBooks();
    await books.sell(M2, 1_000);
    await books.close(M2);
    await books.pay('p', 300);
    const undo = (id: string, fen: number, debit = 'bank') =>
      books.correct(id, debit, '@city', fen, { payoutId: 'p', reason: '打错账户' });

    expect((await undo('u', 200)).status).toBe(200);
    expect((await undo('u', 200)).status).toBe(200);
    expect(await undo('u', 100)).toEqual(problem(409, 'correction_exists'));
    expect(await undo('v', 101)).toEqual(problem(409, 'payout_undone', '¥1.00'));
    expect(await undo('v', 1, 'fees')).toEqual(problem(400, 'invalid_correction', 'debit bank'));
    expect(await books.read(BALANCE)).toEqual(figures(200, 0, 200));
    expect((await books.read('payouts')).items).toMatchObject([{ month: NOW, undoneFen: 200 }]);

    await books.correct('bonus', 'operator', '@city', 5e9);
    await books.correct('penalty', '@city', 'operator', 50);
    expect(await books.read(BALANCE)).toEqual(figures(5e9 + 150, 5e9, 150));
    const { reseller } = await books.read(`resellers/city/statements/${NOW}`);
    const lines = await books.lines(`resellers/city/statements/${NOW}/lines?limit=9`);
    expect(reseller.correctedFen).toBe(5e9 + 150);
    expect(sumOf(lines)).toBe(reseller.closingFen - reseller.openingFen);
    expect(lines[1]).toMatchObject({ kind: 'correction', note: '打错账户' });
  });

  it("corrects neither the orders' accounts nor what it does not know", async () => {
    const { correct, read } = await office.openBooks();
    expect(await correct('c', 'prepaid', 'bank', 1)).toEqual(problem(400, 'invalid_request'));
    expect(await correct('c', 'bank', 'bank', 1)).toEqual(problem(400, 'invalid_correction'));
    expect(await correct('c', 'bank', 'resellers', 1)).toEqual(problem(400, 'invalid_correction'));
    expect(await correct('c', 'bank', '@city', 1)).toEqual(problem(404, 'reseller_not_found'));
    expect(await correct('c', 'bank', 'fees', 1, { credit: undefined })).toEqual(
      problem(400, 'invalid_request', 'credit is required'),
    );
    expect((await read(`months/${NOW}`)).lineCount).toBe(0);
  });
});

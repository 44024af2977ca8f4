import { Refusal, WalletEntryKind, Wallets } from '#libs/contracts';
import { type Office, openOffice, problem } from './office.js';

const time = (seconds: number) => ({ seconds: BigInt(seconds), nanos: 0 });

let office: Office;
beforeAll(async () => {
  office = await openOffice();
});
afterAll(() => office.bed.close());

describe('wallets', () => {
  const notFound = Refusal.notFound('wallet_not_found', 'There is no such wallet.');
  const wallet = (changes = {}) => ({
    id: 'w1',
    tenantId: 'north',
    systemName: 'District',
    customer: { appId: 'wx1', openId: 'alice' },
    availableCoins: 12,
    createdAt: time(1),
    ...changes,
  });
  let refund, asked;

  beforeEach(async () => {
    const { bed } = office;
    refund = { amountFen: 1_000, coins: 10, forfeitedCoins: 2, leftOut: [] };
    asked = [];
    await bed.answer(Wallets.listWallets, ({ scope, afterId = '', limit }) => ({
      wallets: [wallet(), wallet({ id: 'w2', tenantId: 'south' }), wallet({ id: 'w3' })]
        .filter(({ id, tenantId }) => id > afterId && tenantId === (scope.tenantId ?? tenantId))
        .slice(0, limit),
    }));
    await bed.answer(Wallets.getWallet, ({ scope }) =>
      scope.tenantId === 'south' ? notFound : { wallet: wallet(), lots: [], refund },
    );
    await bed.answer(Wallets.listWalletEntries, ({ scope, beforePosition = 4, limit }) => {
      if (scope.tenantId === 'south') return notFound;
      const entry = { kind: WalletEntryKind.GRANT, at: time(1), note: { reason: 'Sorry' } };
      const positions = [3, 2, 1].filter((position) => position < beforePosition).slice(0, limit);
      return { entries: positions.map((position) => ({ ...entry, position })) };
    });
    await bed.answer(Wallets.findGrantee, ({ grantee }) =>
      grantee.tenantId === 'south' ? notFound : { tenantId: 'north', systemName: 'District' },
    );
    await bed.answer(Wallets.grantCoins, (request) => {
      asked.push(request);
      return { before: wallet(), after: wallet({ availableCoins: 12 + request.coins }) };
    });
    await bed.answer(Wallets.refundWallet, (request) => {
      asked.push(request);
      return { before: wallet(), after: wallet({ availableCoins: 0, frozenCoins: 10 }), refund };
    });
  });

  it("are paged, with their entries and staff's reasons", async () => {
    const idsOf = (pages) => pages.map((page) => page.map(({ id }) => id));
    expect(idsOf(await office.north.pages('wallets?limit=1'))).toEqual([['w1'], ['w3']]);
    expect(idsOf(await office.platform.pages('wallets?limit=5'))).toEqual([['w1', 'w2', 'w3']]);
    const entries = await office.north.pages('wallets/w1/entries?limit=2');
    expect(idsOf(entries)).toEqual([['3', '2'], ['1']]);
    expect(entries[0][0]).toMatchObject({ kind: 'grant', reason: 'Sorry' });
    expect((await office.north.get('wallets/w1')).body).toMatchObject({ openId: 'alice', refund });
  });

  it("are out of another tenant's reach", async () => {
    const grant = { reason: 'Sorry', coins: 5 };
    const answers = await Promise.all([
      office.south.get('wallets/w1'),
      office.south.get('wallets/w1/entries'),
      office.south.post('wallets/w1/refund', { reason: 'Asked' }),
      office.south.post('wallets/w1/grant-coins', grant),
      office.south.post('orders/SV2/grant-coins', grant),
    ]);
    expect(answers.map(({ status }) => status)).toEqual([404, 404, 404, 404, 404]);
  });

  it.each([
    ['wallets/w5', { case: 'walletId', value: 'w5' }],
    ['orders/SV5', { case: 'orderNo', value: 'SV5' }],
  ])('are given coins through %s, with the balance in the audit log', async (path, by) => {
    const body = { reason: 'Sorry', coins: 5, grantId: 'g-1' };
    expect((await office.north.confirm(`${path}/grant-coins`, body)).body.availableCoins).toBe(17);
    expect(asked).toMatchObject([
      { grantee: { tenantId: 'north', by }, grantId: 'g-1', coins: 5, note: { reason: 'Sorry' } },
    ]);
    expect(await office.north.auditOf(by.value)).toMatchObject([
      { before: { availableCoins: 12 }, after: { availableCoins: 17, grantId: 'g-1' } },
    ]);
  });

  it.each([{ coins: 0 }, { coins: 1_001 }, { grantId: 'a b' }])('are not given %j', async (bad) => {
    const body = { reason: 'Sorry', coins: 5, ...bad };
    expect(await office.north.post('wallets/w1/grant-coins', body)).toEqual(
      problem(400, 'invalid_request', Object.keys(bad)[0]),
    );
  });

  it('are refunded with who, why, both balances and the evidence in the audit log', async () => {
    const grounds = { reason: 'Moving away', evidence: 'Ticket 31' };
    await office.north.confirm('wallets/w7/refund', grounds);
    expect(await office.north.auditOf('w7')).toMatchObject([
      {
        action: 'wallet.refund',
        staff: { id: 'north-owner' },
        ...grounds,
        outcome: 'succeeded',
        before: { availableCoins: 12, frozenCoins: 0 },
        after: { availableCoins: 0, frozenCoins: 10, refund },
      },
    ]);
  });

  it('are refunded only the amount that was confirmed', async () => {
    const { north } = office;
    const stale = await north.prepare('wallets/w1/refund');
    refund = { ...refund, amountFen: 900 };
    expect(await north.post('wallets/w1/refund', stale)).toEqual(
      problem(409, 'confirmation_mismatch'),
    );
    expect((await north.confirm('wallets/w1/refund')).body).toMatchObject({ refund });
    expect(asked).toMatchObject([{ expectedAmountFen: 900, note: { staffId: 'north-owner' } }]);

    refund = { ...refund, amountFen: 0 };
    expect(await north.post('wallets/w1/refund', { reason: 'Again' })).toEqual(
      problem(409, 'nothing_to_refund'),
    );
  });
});

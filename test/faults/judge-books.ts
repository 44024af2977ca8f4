import { type Evidence, isInReview, type Sale, sum, wasStopped } from './evidence.js';
import { TOP_UP } from './plan.js';

const keptFen = ({ money }: Sale) => (money ? money.paidFen - money.refundedFen : 0);

/** Coins of a spend in review are still frozen in their wallet. */
const isCaptured = (sale: Sale) =>
  sale.purchase === 'spend' && sale.platform !== undefined && !isInReview(sale);
const capturedFen = ({ platform }: Sale) => platform!.amountFen - platform!.refundedFen;
const capturedCoins = ({ units, platform }: Sale) => units - (platform!.returnedCoins ?? 0);

/** Each wallet has one top-up. That its spends were charged for what came out is judged apart. */
export function judgeWallets({ sales, wallets }: Evidence): string[] {
  return sales.flatMap((topUp) => {
    if (topUp.purchase !== 'top-up' || !topUp.money) return [];
    const { paidFen, refundedFen } = topUp.money;
    const own = sales.filter(({ customer }) => customer === topUp.customer);
    const spends = own.filter(isCaptured);
    const wallet = wallets.find(({ id }) => id === topUp.platform?.walletId);
    const { availableCoins = 0, frozenCoins = 0, valueFen = 0 } = wallet ?? {};

    const dueFen = keptFen(topUp) - sum(spends, capturedFen);
    const refundedCoins = (refundedFen * TOP_UP.coins) / TOP_UP.priceFen;
    const dueCoins = (paidFen > 0 ? topUp.units : 0) - refundedCoins - sum(spends, capturedCoins);
    const forfeited = dueCoins - availableCoins - frozenCoins;
    const mayForfeit = refundedFen > 0 ? TOP_UP.bonusCoins : 0;
    const inReview = sum(own.filter(isInReview), ({ units }) => units);
    const wasEmptied = own.some(({ twist }) => twist === 'empties the wallet');

    return [
      valueFen !== dueFen && `is worth ${valueFen} fen, and should be worth ${dueFen}`,
      (forfeited < 0 || forfeited > mayForfeit) &&
        `has ${availableCoins + frozenCoins} coins, and should have ${dueCoins}`,
      frozenCoins !== inReview && `has ${frozenCoins} coins frozen, and ${inReview} in review`,
      refundedFen > 0 && !wasEmptied && `had ${refundedFen} fen refunded, which nobody asked for`,
    ].flatMap((violation) => (violation ? [`The wallet of ${topUp.orderNo} ${violation}`] : []));
  });
}

export function judgeBooks({ sales, wallets, ledger }: Evidence): string[] {
  const direct = sales.filter(({ purchase }) => purchase === 'coins' || purchase === 'print');
  const finished = direct.filter((sale) => !isInReview(sale));
  const earnedFen = sum(finished, keptFen) + sum(sales.filter(isCaptured), capturedFen);

  const expectations: [accounts: string[], dueFen: number][] = [
    [Object.keys(ledger), 0],
    [['wechat', 'fees'], sum(sales, keptFen)],
    [['prepaid'], -sum(direct.filter(isInReview), keptFen)],
    [['wallets'], -sum(wallets, ({ valueFen }) => valueFen)],
    [['resellers', 'operator'], -earnedFen],
  ];
  return expectations.flatMap(([accounts, dueFen]) => {
    const bookedFen = sum(accounts, (account) => ledger[account] ?? 0);
    if (bookedFen === dueFen) return [];
    return [`${accounts.join(' + ')} is ${bookedFen} fen, and should be ${dueFen || 0}`];
  });
}

export function judgeReconciliation({ sales, reconciliations }: Evidence): string[] {
  if (reconciliations.length === 0) return ['No day could be reconciled'];
  const stopped = sales.filter(wasStopped).map(({ orderNo }) => orderNo);

  return reconciliations.flatMap(({ date, bill, inFlight, differenceCount, differences }) => [
    ...(bill === 'early' || bill === 'final' ? [] : [`The bill of ${date} is ${bill}`]),
    ...(inFlight > 0 ? [`${inFlight} orders of ${date} were left unjudged`] : []),
    ...(differenceCount > differences.length ? [`${date} has ${differenceCount} differences`] : []),
    ...differences
      .filter(({ kind, orderNo }) => kind !== 'delivery_differs' || !stopped.includes(orderNo!))
      .map(
        ({ kind, subject, left, right }) =>
          `${subject} ${kind}. ${left.source}: ${left.says}. ${right.source}: ${right.says}`,
      ),
  ]);
}

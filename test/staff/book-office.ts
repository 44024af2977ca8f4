import { Catalog, OrderCompleted, OrderReversed, startOfDay, toTimestamp } from '#libs/contracts';
import { dayWithRoomFor } from '#test/calendar';
import { hire, openOffice } from '../../services/admin/test/office.js';
import { settlement } from '../../services/settlement/src/index.js';

export const today = await dayWithRoomFor(60_000);

export function monthsAgo(count: number) {
  const [year, month] = today.split('-').map(Number);
  return new Date(Date.UTC(year, month - 1 - count)).toISOString().slice(0, 7);
}

export const startOf = (month: string) => startOfDay(`${month}-01`);
export const sumOf = (items, field = 'amountFen') => items.reduce((s, item) => s + item[field], 0);

export type BookOffice = Awaited<ReturnType<typeof openBookOffice>>;

/** The staff API on the real settlement. Each test opens the books of a tenant of its own. */
export async function openBookOffice() {
  const office = await openOffice();
  const { bed } = office;
  const ledger = await bed.start(settlement);
  await bed.answer(Catalog.getTenant, ({ tenantId }) => ({ name: tenantId }));
  let count = 0;

  async function openBooks() {
    const tenantId = `t${(count += 1)}`;
    const owner = await hire(bed, office.service, `${tenantId}-owner`, tenantId);
    const at = (path: string) => `tenants/${tenantId}/${path}`;

    /** The reseller "city" gets 30%. */
    const saleOf = (month: string, deliveredFen: number, changes = {}) => ({
      ...{ orderNo: `O${(count += 1)}`, tenantId, deliveredFen, earningType: 'print' },
      ...{ storeId: 'east', storeName: '东门店', machineId: 'm1', machineName: '一号机' },
      shares: [{ resellerId: 'city', resellerName: '市代理', bps: 3_000 }],
      transactionId: `42000000012026010112345${String(count).padStart(5, '0')}`,
      completedAt: toTimestamp(startOf(month)),
      ...changes,
    });

    /** Asks, and confirms unless it is refused at once. */
    async function risk(method: string, path: string, fields = {}) {
      const body = { reason: 'A test', ...fields };
      const asked = await owner.send(method, at(path), body);
      if (asked.status !== 428) return asked;
      return owner.send(method, at(path), { ...body, confirmation: asked.body.confirmation });
    }

    return {
      ...{ tenantId, owner, at, saleOf },
      read: async (path: string) => (await owner.get(at(path))).body,
      lines: async (path: string) => (await owner.pages(at(path))).flat(),
      download: (path: string) =>
        fetch(`${owner.url}/admin/v1/${at(path)}`, {
          headers: { authorization: `Bearer ${owner.token}` },
        }),
      sell: async (month: string, deliveredFen: number, changes = {}) => {
        const sale = saleOf(month, deliveredFen, changes);
        await bed.deliver(ledger, OrderCompleted, sale);
        return sale;
      },
      reverse: (sale, month: string, toFen: number) =>
        bed.deliver(ledger, OrderReversed, {
          ...{ sale, reversalNo: `R${(count += 1)}`, fromFen: sale.deliveredFen, toFen },
          reversedAt: toTimestamp(startOf(month)),
        }),
      close: (month: string) => risk('POST', `months/${month}/close`),
      pay: (id: string, amountFen: number, changes = {}) =>
        risk('PUT', `payouts/${id}`, {
          ...{ resellerId: 'city', amountFen, paidOn: today, reference: '0012345' },
          ...changes,
        }),
      correct: (id: string, debit: string, credit: string, amountFen: number, changes = {}) =>
        risk('PUT', `corrections/${id}`, {
          ...{ debit: sideOf(debit), credit: sideOf(credit), amountFen },
          ...changes,
        }),
    };
  }

  return { ...office, ledger, openBooks };
}

/** "@city" is a reseller, and anything else an account. */
function sideOf(name: string) {
  return name.startsWith('@')
    ? { account: 'resellers', resellerId: name.slice(1) }
    : { account: name };
}

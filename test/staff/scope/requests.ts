import { dayWithRoomFor } from '#test/calendar';
import { OFFERS, type Things } from './site.js';
import { TOP_UPS } from './tenant.js';

// How to call each route. A parameter or a body that is not here fails the test.

export interface Extras {
  readonly keys: object;
  readonly eventId: string;
}

type Value = (things: Things, extras: Extras) => string;
type Body = (things: Things, extras: Extras) => object | string;

/** Figures are compared before and after trade, all within this day. */
const today = await dayWithRoomFor(240_000);
const named =
  (kind: keyof Things): Value =>
  (things) =>
    things[kind];

/** By the segment before it, or else by its name. */
export const PATH_PARAMETERS: Record<string, Value> = {
  'tenants/{id}': named('tenantId'),
  'merchants/{mchId}': named('newMchId'),
  'staff/{id}': named('staffId'),
  'sessions/{id}': named('ownSessionId'),
  'sessions/{sessionId}': named('sessionId'),
  'resellers/{id}': named('resellerId'),
  'resellers/{resellerId}': named('resellerId'),
  'stores/{id}': named('storeId'),
  'stores/{storeId}': named('storeId'),
  'machines/{id}': named('machineId'),
  'printers/{id}': named('printerId'),
  'agents/{id}': named('agentId'),
  'boards/{imei}': named('imei'),
  'orders/{orderNo}': named('orderNo'),
  'refunds/{refundNo}': named('refundNo'),
  'wallets/{id}': named('walletId'),
  'alerts/{id}': named('alertId'),
  'differences/{id}': named('differenceId'),
  '{month}': () => today.slice(0, 7),
  '{payoutId}': () => 'new-payout',
  '{correctionId}': () => 'new-correction',
  '{service}': () => 'settlement',
  '{eventId}': (_, { eventId }) => eventId,
};

/** Routes whose one path parameter is not what it is elsewhere. */
export const OWN_PARAMETERS: Record<string, Value> = {
  'POST orders/{orderNo}/complete': named('reviewNo'),
  'POST orders/{orderNo}/refund': named('reviewNo'),
  'POST orders/{orderNo}/retry': named('reviewNo'),
  'PUT resellers/{id}': named('newResellerId'),
  'PUT share-plans/{id}': named('newSharePlanId'),
  'PUT stores/{id}': named('newStoreId'),
  'PUT machines/{id}': named('newMachineId'),
  'PUT agents/{id}': named('newAgentId'),
};

/** Stands for an id that no request has used. */
export const FRESH = 'FRESH';

/**
 * What a request claims rather than looks up. These are unique across tenants, so someone else's
 * is refused as taken.
 */
export const CLAIMS = {
  ...{ newResellerId: FRESH, newSharePlanId: FRESH, newStoreId: FRESH, newMachineId: FRESH },
  ...{ newAgentId: FRESH, newImei: '869999999999999' },
};

/** Refusals that show that a role has got through to a route's own rules. */
export const STATE_REFUSALS = [
  'not_a_session',
  'no_login',
  'month_not_ended',
  'not_payable',
  'tenant_required',
];

/** Each is tried by itself, unless it is required. Null names nothing that could be out of reach. */
export const QUERY_PARAMETERS: Record<string, Value | null> = {
  tenantId: named('tenantId'),
  storeId: named('storeId'),
  machineId: named('machineId'),
  deviceId: named('imei'),
  agentId: named('agentId'),
  resellerId: named('resellerId'),
  beneficiary: named('resellerId'),
  orderNo: named('orderNo'),
  staffId: named('staffId'),
  targetId: named('storeId'),
  appId: named('appId'),
  q: named('word'),
  'GET boards q': named('imei'),
  'GET orders q': named('orderNo'),
  from: () => today,
  until: () => today,
  to: () => today,
  format: () => 'csv',
  by: () => 'beneficiary',
  ...Object.fromEntries(
    `limit cursor state status kind role action targetType outcome presence purchase payment
     fulfilment sort rankBy direction lines asOf language dryRun fileName recoverSecrets`
      .split(/\s+/)
      .map((name) => [name, null]),
  ),
};

/** What a route needs in its query, though the document does not require it. */
export const QUERIES: Record<string, (things: Things) => Record<string, string>> = {
  'GET stickers': ({ storeId }) => ({ storeId }),
  'GET reconciliations': ({ tenantId }) => ({ tenantId }),
  'POST imports': () => ({ dryRun: 'true' }),
};

const evidence = 'A photo';
const renamed: Body = () => ({ name: 'zzhome' });

/** Without the reason, which every high-risk route gets. */
export const BODIES: Record<string, Body> = {
  'PUT me/password': () => ({ currentPassword: 'old password', newPassword: 'a new password' }),
  'POST staff': (t) => ({
    name: 'New',
    login: 'new',
    role: 'store_clerk',
    tenantId: t.tenantId,
    storeIds: [t.storeId],
  }),
  'PUT staff/{id}/name': () => ({ name: 'Owner' }),
  'POST staff/{id}/access': (t) => ({
    role: 'reseller',
    tenantId: t.tenantId,
    resellerId: t.resellerId,
  }),

  'PUT tenants/{id}': () => ({ name: 'zzours-tenant' }),
  'PUT tenants/{id}/name': () => ({ name: 'zzours-tenant' }),
  'PUT tenants/{id}/payout-policy': () => ({
    waitSeconds: 120,
    receiptLimitSeconds: 86_400,
    onFailure: 'refund',
  }),
  'PUT tenants/{id}/print-policy': () => ({
    waitSeconds: 120,
    maxAttempts: 2,
    reassignAfterSeconds: 60,
  }),
  'PUT tenants/{id}/agent-policy': () => ({ minimumVersion: '1.0.0' }),
  'PUT tenants/{id}/default-offers': () => ({ offers: OFFERS }),
  'PUT tenants/{id}/top-ups': () => TOP_UPS,
  'PUT tenants/{id}/alert-robot': () => ({ webhook: FRESH }),
  'PUT alert-robot': () => ({ webhook: FRESH }),
  'PUT merchants/{mchId}': (t, { keys }) => ({ ...keys, tenantId: t.tenantId }),

  'PUT resellers/{id}': (t) => ({ tenantId: t.tenantId, name: 'New', parentId: t.resellerId }),
  'PUT resellers/{id}/name': () => ({ name: 'zzhome-reseller' }),
  'PUT share-plans/{id}': (t) => ({
    tenantId: t.tenantId,
    shares: [{ resellerId: t.resellerId, bps: 1 }],
  }),
  'PUT stores/{id}': (t) => ({ tenantId: t.tenantId, name: 'New', sharePlanId: t.sharePlanId }),
  'PUT stores/{id}/name': renamed,
  'POST stores/{id}/share-plan': (t) => ({ sharePlanId: t.sharePlanId }),
  'POST imports': (t) =>
    `Store,Machine name,IMEI,Share plan\nNew store,New,${t.newImei},${t.sharePlanId}\n`,

  'PUT machines/{id}': (t) => ({
    ...{ kind: 'printer', name: 'New', sidePriceFen: 20, queueName: FRESH },
    ...{ storeId: t.storeId, appId: t.appId, agentId: t.agentId },
  }),
  'PUT machines/{id}/name': renamed,
  'PUT machines/{id}/active': () => ({ active: true }),
  'PUT machines/{id}/channel': (t) => ({ appId: t.appId }),
  'PUT machines/{id}/offers': () => ({ offers: OFFERS }),
  'POST machines/{id}/move': (t) => ({ storeId: t.storeId }),
  'POST machines/{id}/swap-board': (t) => ({ imei: t.newImei }),
  'PUT agents/{id}': (t) => ({ storeId: t.storeId, name: 'New' }),
  'PUT printers/{id}/binding': (t) => ({ agentId: t.agentId, queueName: 'front' }),
  'PUT printers/{id}/maintenance': () => ({ maintenance: false }),
  'PUT printers/{id}/price': () => ({ sidePriceFen: 20 }),

  'POST orders/{orderNo}/complete': () => ({ evidence }),
  'POST orders/{orderNo}/refund': () => ({ evidence }),
  'POST orders/{orderNo}/retry': () => ({ evidence, delivered: 4 }),
  'POST orders/{orderNo}/refund-delivered': () => ({ evidence }),
  'POST orders/{orderNo}/close-case': () => ({ answer: 'Sorry' }),
  'POST orders/{orderNo}/grant-coins': () => ({ coins: 1 }),
  'POST wallets/{id}/grant-coins': () => ({ coins: 1 }),
  'POST alerts/{id}/acknowledge': () => ({}),
  'POST alerts/{id}/acknowledge-group': () => ({}),

  'POST reconciliations': (t) => ({ tenantId: t.tenantId, date: today }),
  'PUT tenants/{id}/holding-period': () => ({ days: 7 }),
  'PUT tenants/{id}/payouts/{payoutId}': (t) => ({
    resellerId: t.resellerId,
    amountFen: 1,
    paidOn: today,
    reference: '1',
  }),
  'PUT tenants/{id}/corrections/{correctionId}': (t) => ({
    debit: { account: 'operator' },
    credit: { account: 'resellers', resellerId: t.resellerId },
    amountFen: 1,
  }),
};

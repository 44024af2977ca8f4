import {
  type Fields,
  type ListMachinesRequest,
  type Machine,
  MachineKind,
  type MachineSummary,
  memberOf,
  type Offer,
} from '#libs/contracts';
import type { Sql } from '#libs/messaging';
import { POLICY_JSON, policyOf, type PolicyRow } from '../payout-policy/payout-policy.queries.js';
import type { MachineRecord } from './machine.entity.js';

type MachineRow = Omit<Fields<Machine>, 'kind' | 'sidePriceFen' | 'payoutPolicy'> &
  Pick<MachineRecord, 'kind' | 'sidePriceFen'> & { payoutPolicy: PolicyRow };
type SummaryRow = Omit<Fields<MachineSummary>, 'kind'> & Pick<MachineRecord, 'kind'>;

/** One statement, so that prices, shares and policy are those of a single moment. */
const SELECT_MACHINE = `
  SELECT m.id, m.tenant_id AS "tenantId", m.store_id AS "storeId", m.app_id AS "appId", m.kind,
         m.name, m.device_id AS "deviceId", m.side_price_fen AS "sidePriceFen",
         to_json(ARRAY(
           SELECT json_build_object('id', o.id, 'coins', o.coins, 'priceFen', o.price_fen)
           FROM offer o WHERE o.machine_id = m.id ORDER BY o.price_fen, o.id)) AS offers,
         to_json(ARRAY(
           SELECT json_build_object('resellerId', r.id, 'resellerName', r.name, 'bps', p.bps)
           FROM planned_share p JOIN reseller r ON r.id = p.reseller_id
           WHERE p.plan_id = s.share_plan_id ORDER BY p.position)) AS shares,
         ${POLICY_JSON} AS "payoutPolicy"
  FROM machine m JOIN store s ON s.id = m.store_id JOIN tenant ON tenant.id = m.tenant_id`;

export function machineById(sql: Sql, id: string): Promise<Fields<Machine> | undefined> {
  return selectMachine(sql, 'm.id = $1', id);
}

export function machineByCode(sql: Sql, code: string): Promise<Fields<Machine> | undefined> {
  return selectMachine(
    sql,
    `m.id = (SELECT machine_id FROM sticker WHERE code = $1 AND retired_at IS NULL)
     OR (m.kind = 'arcade' AND m.device_id = $1)`,
    code,
  );
}

export async function pageOfMachines(
  sql: Sql,
  { tenantId, afterId = '', limit }: Fields<ListMachinesRequest>,
): Promise<Fields<MachineSummary>[]> {
  const rows = await sql.query<SummaryRow>(
    `SELECT m.id, m.tenant_id AS "tenantId", s.name AS "storeName", m.kind, m.name,
            m.device_id AS "deviceId", sticker.code
     FROM machine m
     JOIN store s ON s.id = m.store_id
     JOIN sticker ON sticker.machine_id = m.id AND sticker.retired_at IS NULL
     WHERE ($1::text IS NULL OR m.tenant_id = $1) AND m.id > $2
     ORDER BY m.id LIMIT $3`,
    [tenantId ?? null, afterId, limit],
  );
  return rows.map((row) => ({ ...row, kind: memberOf(MachineKind, row.kind) }));
}

export async function insertOffers(
  sql: Sql,
  machineId: string,
  offers: readonly Offer[],
): Promise<void> {
  await sql.query(
    `INSERT INTO offer (machine_id, id, coins, price_fen)
     SELECT $1, * FROM unnest($2::text[], $3::integer[], $4::integer[])`,
    [
      machineId,
      offers.map((offer) => offer.id),
      offers.map((offer) => offer.coins),
      offers.map((offer) => offer.priceFen),
    ],
  );
}

async function selectMachine(
  sql: Sql,
  condition: string,
  key: string,
): Promise<Fields<Machine> | undefined> {
  const [row] = await sql.query<MachineRow>(`${SELECT_MACHINE} WHERE ${condition}`, [key]);
  if (!row) return undefined;
  return {
    ...row,
    kind: memberOf(MachineKind, row.kind),
    sidePriceFen: row.sidePriceFen ?? undefined,
    payoutPolicy: policyOf(row.payoutPolicy),
  };
}

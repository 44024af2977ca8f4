import {
  type Fields,
  type ListedOffer,
  type OfferTerms,
  toDate,
  toTimestamp,
} from '#libs/contracts';
import type { Sql, Transaction } from '#libs/messaging';

type Terms = Omit<OfferTerms, '$typeName'>;

/** Whose list it is: a machine's or, without one, the tenant's defaults. */
interface Owner {
  readonly tenantId: string;
  readonly machineId: string | null;
}

export interface OfferRow extends Pick<OfferTerms, 'id' | 'coins' | 'priceFen' | 'enabled'> {
  readonly validFrom: string | null;
  readonly validUntil: string | null;
  readonly onSale: boolean;
}

/** An `OfferRow`, in a statement that reads `offer`. */
export const OFFER_JSON = `json_build_object(
  'id', offer.id, 'coins', offer.coins, 'priceFen', offer.price_fen, 'enabled', offer.enabled,
  'validFrom', offer.valid_from, 'validUntil', offer.valid_until,
  'onSale', offer.enabled AND tstzrange(offer.valid_from, offer.valid_until, '[)') @> now())`;

const OWNED = 'tenant_id = $1 AND (machine_id = $2 OR (machine_id IS NULL AND $2 IS NULL))';

export function listedOfferOf({ onSale, ...row }: OfferRow): Fields<ListedOffer> {
  const [validFrom, validUntil] = [row.validFrom, row.validUntil].map((time) =>
    time === null ? undefined : toTimestamp(new Date(time)),
  );
  return { terms: { ...row, validFrom, validUntil }, onSale };
}

export async function offersOf(sql: Sql, owner: Owner): Promise<Fields<ListedOffer>[]> {
  const rows = await sql.query<{ offer: OfferRow }>(
    `SELECT ${OFFER_JSON} AS offer FROM offer WHERE ${OWNED} ORDER BY price_fen, id`,
    [owner.tenantId, owner.machineId],
  );
  return rows.map(({ offer }) => listedOfferOf(offer));
}

export async function insertOffers(
  sql: Sql,
  owner: Owner,
  offers: readonly Terms[],
): Promise<void> {
  await sql.query(
    `INSERT INTO offer (tenant_id, machine_id, id, coins, price_fen, enabled, valid_from, valid_until)
     SELECT $1, $2, * FROM unnest(
       $3::text[], $4::integer[], $5::integer[], $6::boolean[], $7::timestamptz[], $8::timestamptz[])`,
    [
      owner.tenantId,
      owner.machineId,
      offers.map((offer) => offer.id),
      offers.map((offer) => offer.coins),
      offers.map((offer) => offer.priceFen),
      offers.map((offer) => offer.enabled),
      offers.map(({ validFrom }) => validFrom && toDate(validFrom)),
      offers.map(({ validUntil }) => validUntil && toDate(validUntil)),
    ],
  );
}

/** The caller has locked the owner. */
export async function replaceOffers(
  tx: Transaction,
  owner: Owner,
  offers: readonly Terms[],
): Promise<Record<'before' | 'after', Fields<ListedOffer>[]>> {
  const before = await offersOf(tx, owner);
  await tx.query(`DELETE FROM offer WHERE ${OWNED}`, [owner.tenantId, owner.machineId]);
  await insertOffers(tx, owner, offers);
  return { before, after: await offersOf(tx, owner) };
}

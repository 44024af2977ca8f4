import { type EntityManager, type FindOptionsWhere, IsNull, MoreThan, Not } from 'typeorm';
import type { Transaction } from '#libs/messaging';
import { Agent } from './agent.entity.js';
import type { AccountHolder } from './account.rules.js';

/** Returns false, and changes nothing, if the id is taken. */
export async function insertAgent(tx: Transaction, agent: Partial<Agent>): Promise<boolean> {
  const insert = tx.manager.createQueryBuilder().insert().into(Agent).values(agent);
  const { raw } = (await insert.orIgnore().returning('id').execute()) as { raw: unknown[] };
  return raw.length > 0;
}

/** Taken before the lock of any of its printers. */
export function lockAgent(tx: Transaction, where: FindOptionsWhere<Agent>): Promise<Agent | null> {
  return tx.manager.findOne(Agent, { where, lock: { mode: 'for_no_key_update' } });
}

/** The agents that the hub should have an account for, in order of id. */
export function listAccountHolders(
  manager: EntityManager,
  afterId: string,
  limit: number,
): Promise<AccountHolder[]> {
  return manager.find(Agent, {
    select: { id: true, accountKey: true, revokedAt: true },
    where: { id: MoreThan(afterId), enrolledAt: Not(IsNull()) },
    order: { id: 'ASC' },
    take: limit,
  });
}

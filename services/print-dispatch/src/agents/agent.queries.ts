import type { FindOptionsWhere } from 'typeorm';
import type { Transaction } from '#libs/messaging';
import { Agent } from './agent.entity.js';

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

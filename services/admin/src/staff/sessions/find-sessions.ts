import { Problem } from '#libs/http';
import type { Sql } from '#libs/messaging';
import { SERIAL_ID } from '../../id.rules.js';
import { Pager } from '../../paging.js';
import { pageOfSessions, type SessionFilter } from './session.queries.js';
import type { SessionPage, SessionQuery, SessionReply } from './sessions.dto.js';

type Whose = Pick<SessionFilter, 'staffId' | 'currentId'>;

const pager = new Pager('sessions', SERIAL_ID);

export function listSessions(sql: Sql, whose: Whose, query: SessionQuery): Promise<SessionPage> {
  return pager.page(query, (beforeId, count) =>
    pageOfSessions(sql, { ...whose, state: query.state, beforeId, count }),
  );
}

export async function findSession(sql: Sql, whose: Whose, id: string): Promise<SessionReply> {
  const [session] = await pageOfSessions(sql, { ...whose, id, count: 1 });
  if (session) return session;
  throw new Problem(404, 'session_not_found', 'The account has no session with this id.');
}

import type { Sql, Transaction } from '#libs/messaging';
import type { Printer } from './printer.entity.js';
import type { PrinterNews } from './printer.rules.js';

export async function findNews(
  sql: Sql,
  tenantId: string,
  printerId: string,
): Promise<PrinterNews | undefined> {
  const [news] = await sql.query<PrinterNews>(
    `SELECT queue_name AS "queueName", queues,
            (extract(epoch FROM now() - heartbeat_at) * 1000)::float8 AS "heartbeatAgeMs"
       FROM printer JOIN agent ON agent.id = agent_id
      WHERE printer.tenant_id = $1 AND printer.id = $2`,
    [tenantId, printerId],
  );
  return news;
}

/** The lock makes requests for one printer's lease take turns. */
export async function lockOwnPrinter(
  tx: Transaction,
  accountKey: string,
  queueName: string,
): Promise<Pick<Printer, 'id' | 'agentId'> | undefined> {
  const [printer] = await tx.query<Pick<Printer, 'id' | 'agentId'>>(
    `SELECT printer.id, agent_id AS "agentId"
       FROM printer JOIN agent ON agent.id = agent_id
      WHERE account_key = $1 AND queue_name = $2
        FOR NO KEY UPDATE OF printer`,
    [accountKey, queueName],
  );
  return printer;
}

/** Nobody, unless a job waits for the printer. */
export async function findAgentToWake(
  sql: Sql,
  printerId: string,
): Promise<{ accountKey: string; queueName: string } | undefined> {
  const [agent] = await sql.query<{ accountKey: string; queueName: string }>(
    `SELECT account_key AS "accountKey", queue_name AS "queueName"
       FROM printer JOIN agent ON agent.id = agent_id
      WHERE printer.id = $1
        AND EXISTS (SELECT FROM job WHERE printer_id = $1 AND state = 'queued')`,
    [printerId],
  );
  return agent;
}

/** Returns false, and changes nothing, if the printer is another tenant's. */
export async function saveBinding(tx: Transaction, printer: Printer): Promise<boolean> {
  const saved = await tx.query(
    `INSERT INTO printer (id, tenant_id, agent_id, queue_name) VALUES ($1, $2, $3, $4)
         ON CONFLICT (id) DO UPDATE SET agent_id = $3, queue_name = $4 WHERE printer.tenant_id = $2
     RETURNING id`,
    [printer.id, printer.tenantId, printer.agentId, printer.queueName],
  );
  return saved.length > 0;
}

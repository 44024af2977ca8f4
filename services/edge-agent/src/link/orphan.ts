import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { connect } from 'node:net';
import * as z from 'zod';
import type { AgentFolder } from '../agent-folder.js';

const ANSWER_MS = 3_000;
const LAST_CONFIG = z.object({ server_name: z.uuid(), listen: z.string() });

/**
 * Ends the leaf node of an agent that was killed alone, and returns its pid. A pid may have been
 * reused, so it is believed only while the last run's port greets with the last run's random name.
 */
export async function endOrphan(folder: AgentFolder): Promise<number | undefined> {
  try {
    const config = LAST_CONFIG.parse(JSON.parse(await readFile(folder.leafConfigFile, 'utf8')));
    const written = await readFile(folder.leafPidFile, 'utf8');
    const pid = z.coerce.number().int().positive().parse(written);

    const { hostname, port } = new URL(`nats://${config.listen}`);
    const signal = AbortSignal.timeout(ANSWER_MS);
    const socket = connect({ host: hostname.replaceAll(/[[\]]/g, ''), port: Number(port), signal });
    const [greeting] = (await once(socket, 'data', { signal })) as [Buffer];
    if (!greeting.includes(config.server_name)) return void socket.destroy();

    process.kill(pid, 'SIGKILL');
    // Its port is free once the connection has ended, which a reset may do as well as a close.
    await once(socket, 'close').catch(() => undefined);
    return pid;
  } catch {
    // A first start, or nothing listens there.
    return undefined;
  }
}

import { rm } from 'node:fs/promises';
import { Supervisor } from '../../cli/src/processes/supervisor.js';
import { startNatsHub } from '../../cli/src/servers/nats.js';
import type { NatsHub } from '../../cli/src/servers/nats.js';
import { freePort } from './ports.js';
import { tempDir } from './temp.js';

export interface TestHub extends NatsHub {
  stop(): Promise<void>;
  /** Kills the server, as a crash would. */
  pause(): Promise<void>;
  /** Starts it again on the same ports, with the same accounts. */
  resume(options?: { deleteStore?: boolean }): Promise<void>;
}

export async function startHub(): Promise<TestHub> {
  const dir = tempDir('nats');
  const supervisor = await Supervisor.open(dir);
  const ports = { port: await freePort(), websocketPort: await freePort() };
  const hub = await startNatsHub(supervisor, { dir, ...ports });
  const pause = () => supervisor.stopChild('nats', 'SIGKILL');
  return {
    ...hub,
    stop: () => supervisor.stop(),
    pause,
    async resume({ deleteStore = false } = {}) {
      await pause();
      if (deleteStore) await rm(hub.storeDir, { recursive: true, force: true });
      await supervisor.restartChild('nats');
    },
  };
}

import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Supervisor } from '../../cli/src/processes/supervisor.js';
import { SECURITY_FILE, startMosquitto } from '../../cli/src/servers/mosquitto.js';
import type { Broker } from '../../cli/src/servers/mosquitto.js';
import { freePort } from './ports.js';
import { tempDir } from './temp.js';

export interface TestBroker extends Broker {
  stop(): Promise<void>;
  /** Kills the broker, as a crash would. */
  pause(): Promise<void>;
  /** Starts it again on the same port. With `deleteStore` it has forgotten all but the bridge. */
  resume(options?: { deleteStore?: boolean }): Promise<void>;
}

export async function startBroker(): Promise<TestBroker> {
  const options = { dir: tempDir('mosquitto'), port: await freePort() };
  const supervisor = await Supervisor.open(options.dir);
  const pause = () => supervisor.stopChild('mosquitto', 'SIGKILL');
  return {
    ...(await startMosquitto(supervisor, options)),
    stop: () => supervisor.stop(),
    pause,
    async resume({ deleteStore = false } = {}) {
      await pause();
      if (deleteStore) await rm(join(options.dir, SECURITY_FILE));
      await startMosquitto(supervisor, options);
    },
  };
}

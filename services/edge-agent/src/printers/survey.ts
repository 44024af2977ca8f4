import type { Fields, QueueStatus } from '#libs/contracts';
import { readAddress } from './address.js';
import type { DriverSettings } from './config.js';
import { listCupsQueues } from './ipp/cups-queue.js';
import { openDriver } from './open-driver.js';
import { describeQueue } from './queue-status.rules.js';
import { listWindowsQueues } from './windows/windows-queue.js';

export { DriverSettings } from './config.js';

export interface FoundQueue {
  readonly name: string;
  readonly address: string;
}

/** The queues of this computer's spooler. Throws if there is one and it does not tell. */
export async function findQueues(
  settings: DriverSettings,
  platform = process.platform,
): Promise<FoundQueue[]> {
  if (platform === 'win32') {
    const names = await listWindowsQueues(settings);
    return names.map((name) => ({ name, address: `windows:${name}` }));
  }
  const { cupsServer } = settings;
  return (await listCupsQueues(cupsServer)).map((name) => ({
    name,
    address: `cups://${cupsServer}/${name.replaceAll('%', '%25')}`,
  }));
}

/** What a heartbeat would say of the address. Throws only if that is no address. */
export async function inspectQueue(
  address: string,
  settings: DriverSettings,
): Promise<Omit<Fields<QueueStatus>, 'queueName'>> {
  const read = readAddress(address);
  if (typeof read === 'string') throw new Error(read);
  const driver = openDriver(read, settings);
  return describeQueue(driver.kind, await driver.status());
}

/** A sentence that says why the text is no address, if it is none. */
export function checkAddress(address: string): string | undefined {
  const read = readAddress(address);
  return typeof read === 'string' ? read : undefined;
}

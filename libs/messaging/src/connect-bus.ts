import type { Log } from '#libs/runtime';
import { Bus } from './bus.js';
import { Link, type LinkOptions } from './nats/link.js';

export interface ConnectedBus {
  readonly bus: Bus;
  readonly close: () => Promise<void>;
}

/** A bus for a program that is not a service, such as the command line. */
export async function connectBus(options: LinkOptions, log: Log): Promise<ConnectedBus> {
  const link = new Link(options, log);
  await link.onModuleInit();
  return { bus: new Bus(link), close: () => link.onApplicationShutdown() };
}

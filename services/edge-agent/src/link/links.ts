import { setMaxListeners } from 'node:events';
import {
  Injectable,
  type OnApplicationBootstrap,
  type OnApplicationShutdown,
} from '@nestjs/common';
import { CallFailed } from '#libs/messaging';
import { Log, messageOf, pause } from '#libs/runtime';
import { EdgeAgentSettings } from '../config.js';
import type { CentreLink } from './centre-link.js';
import { HttpsLink } from './https-link.js';
import { KeepLink } from './keep-link.js';
import { LeafLink } from './leaf-link.js';
import { LeafNode } from './leaf-node.js';
import { CentreProblem } from './post-json.js';
import { retryMs } from './retry.rules.js';

const WAYS = { leaf: 'through the leaf node', https: 'over HTTPS' };

/** Always tries for the leaf node, and for HTTPS from when that fails until it is back. */
@Injectable()
export class Links implements OnApplicationBootstrap, OnApplicationShutdown {
  private readonly leaf: KeepLink;
  private readonly https: KeepLink;
  private readonly listeners: (() => void)[] = [];
  private readonly stopping = new AbortController();
  /** Aborted once a link has opened or both have failed. */
  private readonly starting = new AbortController();
  /** Links whose present outage is in the log. */
  private readonly logged = new Set<CentreLink>();
  private keepingLeaf?: Promise<void>;
  private keepingHttps = Promise.resolve();
  private fallback?: AbortController;
  private revoked = false;

  constructor(
    private readonly settings: EdgeAgentSettings,
    private readonly node: LeafNode,
    leaf: LeafLink,
    https: HttpsLink,
    private readonly log: Log,
  ) {
    this.leaf = this.keep(leaf);
    this.https = this.keep(https);
    setMaxListeners(0, this.starting.signal);
  }

  /** After the journal has been read, so that a start that fails there leaves no child behind. */
  async onApplicationBootstrap(): Promise<void> {
    await this.node.prepare();
    this.keepingLeaf = this.leaf.run(this.stopping.signal);
  }

  async onApplicationShutdown(): Promise<void> {
    this.stopping.abort();
    this.endFallback();
    await Promise.all([this.keepingLeaf, this.keepingHttps]);
  }

  onOpen(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** Throws at once while neither link is open, so callers' retries never reach the network. */
  async use<T>(work: (link: CentreLink) => Promise<T>): Promise<T> {
    // An ordinary start is no outage.
    if (!this.starting.signal.aborted)
      await pause(this.settings.linkTimeoutMs, this.starting.signal);
    const kept = [this.leaf, this.https].find(({ isOpen }) => isOpen);
    if (!kept) throw new CallFailed('No link to the centre is open');
    try {
      return await work(kept.link);
    } catch (error) {
      kept.doubt();
      throw error;
    }
  }

  private keep(link: CentreLink): KeepLink {
    return new KeepLink(link, {
      opened: () => this.opened(link),
      failed: (cause) => this.failed(link, cause),
      retryMs: (failures) =>
        retryMs(this.revoked ? Infinity : failures, this.settings, Math.random()),
    });
  }

  private opened(link: CentreLink): void {
    this.starting.abort();
    this.revoked = false;
    this.logged.delete(link);
    if (link === this.leaf.link) this.endFallback();
    this.log.info({ link: link.name }, `Reached the centre ${WAYS[link.name]}`);
    for (const listener of this.listeners) listener();
  }

  private failed(link: CentreLink, cause: unknown): void {
    if (link === this.leaf.link) this.beginFallback();
    else this.starting.abort();
    if (cause instanceof CentreProblem && cause.code === 'agent_revoked') {
      this.noteRevoked();
      return;
    }

    this.log[this.logged.has(link) ? 'debug' : 'warn'](
      { link: link.name, reason: messageOf(cause) },
      `Cannot reach the centre ${WAYS[link.name]}; retrying`,
    );
    this.logged.add(link);
  }

  private noteRevoked(): void {
    if (this.revoked) return;
    this.revoked = true;
    this.log.error(
      'Staff have revoked this agent, so it gets no more jobs. ' +
        'To print from this computer again, enrol it in a new folder with a new code.',
    );
  }

  private beginFallback(): void {
    if (this.fallback) return;
    const { signal } = (this.fallback = new AbortController());
    // With one failure counted: when the hub restarts, every store comes here at the same instant.
    this.keepingHttps = this.keepingHttps.then(() => this.https.run(signal, 1));
  }

  private endFallback(): void {
    this.fallback?.abort();
    this.fallback = undefined;
    this.logged.delete(this.https.link);
  }
}

import type { Message } from '@bufbuild/protobuf';
import { Injectable } from '@nestjs/common';
import type { CallContract, Fields, Refusal } from '#libs/contracts';
import { Bus } from '#libs/messaging';
import { backoffMs, pause } from '#libs/runtime';
import { EdgeAgentSettings } from '../config.js';
import { Deadline } from '../deadline.js';
import type { CentreLink } from './centre-link.js';
import { LeafNode } from './leaf-node.js';
import { CentreProblem } from './post-json.js';
import { probe } from './probe.js';

/** For nats-server to start, dial and log in, on a slow computer. Most failures show sooner. */
const DIAL_LIMIT_MS = 15_000;

/** Calls through the store's leaf node. Each opening is a new process, which dials once. */
@Injectable()
export class LeafLink implements CentreLink {
  readonly name = 'leaf';

  constructor(
    private readonly settings: EdgeAgentSettings,
    private readonly node: LeafNode,
    private readonly bus: Bus,
  ) {}

  async open(doubt: () => void, stopping: AbortSignal): Promise<void> {
    const failed = this.node.start(doubt);
    const limit = Deadline.in(DIAL_LIMIT_MS);
    for (let tries = 1; ; tries++) {
      try {
        await probe(this);
        return;
      } catch (error) {
        if (error instanceof CentreProblem || limit.hasPassed()) throw error;
      }
      await pause(backoffMs(tries, 25, 500), stopping);
      stopping.throwIfAborted();
      failed.throwIfAborted();
    }
  }

  close(): Promise<void> {
    return this.node.stop();
  }

  call<Request extends Message, Response extends Message>(
    contract: CallContract<Request, Response>,
    request: Fields<NoInfer<Request>>,
  ): Promise<Response | Refusal> {
    return this.bus.call(contract, request, { timeoutMs: this.settings.linkTimeoutMs });
  }
}

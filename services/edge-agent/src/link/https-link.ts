import {
  create,
  type DescMessage,
  fromJson,
  type JsonValue,
  type Message,
  type MessageInitShape,
  toJson,
} from '@bufbuild/protobuf';
import { Injectable } from '@nestjs/common';
import * as z from 'zod';
import { type CallContract, type Fields, namesOf, Refusal, RefusalKind } from '#libs/contracts';
import { Log, Loop, pause } from '#libs/runtime';
import { EdgeAgentSettings } from '../config.js';
import { Identity } from '../identity.js';
import type { CentreLink } from './centre-link.js';
import { type Post, postJson } from './post-json.js';
import { probe } from './probe.js';
import { WakeUps } from './wake-ups.js';

/** Under the half minute after which many proxies drop a silent request. */
const WAIT_SECONDS = 25;
/** From the start of one long poll to the next, whatever the centre answers. */
const MIN_POLL_GAP_MS = 1_000;

const ANSWER = z.union([
  z.object({ response: z.record(z.string(), z.unknown()) }),
  z.object({
    refusal: z.object({
      kind: z.enum(namesOf(RefusalKind)),
      code: z.string(),
      message: z.string(),
    }),
  }),
]);
const WAITING = z.object({ waiting: z.boolean() });

/** Calls through the gateway, with a long poll for each idle queue in place of the hub's signals. */
@Injectable()
export class HttpsLink implements CentreLink {
  readonly name = 'https';
  private polls: Loop[] = [];

  constructor(
    private readonly settings: EdgeAgentSettings,
    private readonly identity: Identity,
    private readonly wakeUps: WakeUps,
    private readonly log: Log,
  ) {}

  async open(doubt: () => void): Promise<void> {
    await probe(this);
    const { printers, linkRetryMaxMs } = this.settings;
    this.polls = [...printers.keys()].map((queueName) => {
      const step = (stopping: AbortSignal): Promise<number> =>
        this.poll(queueName, stopping).catch((error: unknown) => {
          doubt();
          throw error;
        });
      return new Loop(`The long poll of ${queueName}`, step, this.log, linkRetryMaxMs);
    });
    for (const poll of this.polls) poll.start();
  }

  async close(): Promise<void> {
    await Promise.all(this.polls.splice(0).map((poll) => poll.stop()));
  }

  async call<Request extends Message, Response extends Message>(
    contract: CallContract<Request, Response>,
    request: Fields<NoInfer<Request>>,
  ): Promise<Response | Refusal> {
    const schema: DescMessage = contract.request;
    const answer = await this.post({
      route: `calls/${contract.subject.slice(contract.subject.lastIndexOf('.') + 1)}`,
      body: toJson(schema, create(schema, request as MessageInitShape<DescMessage>)),
      reply: ANSWER,
      timeoutMs: this.settings.linkTimeoutMs,
    });
    if ('refusal' in answer) {
      const { kind, code, message } = answer.refusal;
      return new Refusal(kind, code, message);
    }
    // The centre may be newer than this agent.
    return fromJson(contract.response, answer.response as JsonValue, { ignoreUnknownFields: true });
  }

  /** A job that waits for a busy or jammed printer would end every poll at once, so none is made. */
  private async poll(queueName: string, stopping: AbortSignal): Promise<number> {
    await this.wakeUps.untilIdle(queueName, stopping);
    const gap = pause(MIN_POLL_GAP_MS, stopping);
    const { waiting } = await this.post({
      route: 'wait',
      body: { queueName, waitSeconds: WAIT_SECONDS },
      reply: WAITING,
      timeoutMs: WAIT_SECONDS * 1_000 + this.settings.linkTimeoutMs,
      signal: stopping,
    });
    if (waiting) this.wakeUps.wake(queueName);
    await gap;
    return 0;
  }

  private post<Reply>(post: Omit<Post<Reply>, 'centreUrl' | 'token'>): Promise<Reply> {
    return postJson({ ...post, centreUrl: this.settings.centreUrl, token: this.identity.token });
  }
}

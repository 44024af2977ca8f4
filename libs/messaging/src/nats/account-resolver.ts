import { readFile } from 'node:fs/promises';
import {
  connect,
  type Msg,
  type NatsConnection,
  type RequestManyOptions,
  RequestStrategy,
} from 'nats';
import { authenticatorOf } from '#libs/nkeys';
import { urlsOf } from '#libs/runtime';
import { blameCredentials } from './refused-login.js';

const STEP_TIMEOUT_MS = 2_000;

/** A hub looks for an unknown account for 1.9 s, and only then refuses the login. */
const CONNECT_TIMEOUT_MS = 5_000;

/** How long after one node's answer another's is still waited for. */
const STRAGGLER_MS = 100;

interface ResolverReply {
  readonly data?: unknown;
  readonly error?: { readonly description: string };
}

/**
 * The hub's store of account JWTs, reached as a user of its system account. Each node of a cluster
 * has a copy and hears every request, and one that was away may have an old copy.
 */
export class AccountResolver {
  private nodes = 1;

  private constructor(private readonly nats: NatsConnection) {}

  /** The connection lasts as long as the work. */
  static async use<T>(
    hub: { readonly url: string; readonly systemCredsFile: string },
    work: (resolver: AccountResolver) => Promise<T>,
  ): Promise<T> {
    const nats = await connect({
      servers: urlsOf(hub.url),
      authenticator: authenticatorOf(await readFile(hub.systemCredsFile)),
      reconnect: false,
      timeout: CONNECT_TIMEOUT_MS,
      pingInterval: 5_000,
    }).catch((error: unknown) => {
      blameCredentials('NATS_SYSTEM_CREDS_FILE', error);
      throw error;
    });
    try {
      return await work(new AccountResolver(nats));
    } finally {
      await nats.close();
    }
  }

  get isUp(): boolean {
    return !this.nats.isClosed();
  }

  /** The keys of the accounts that every node holds. */
  async list(): Promise<Set<string>> {
    const replies = await this.gather('$SYS.REQ.CLAIMS.LIST', {
      strategy: RequestStrategy.JitterTimer,
      jitter: STRAGGLER_MS,
    });
    this.nodes = replies.length;
    return replies
      .map((reply) => new Set(dataOf(reply) as string[]))
      .reduce((common, held) => new Set([...common].filter((key) => held.has(key))));
  }

  /** Each node's copy. Only for a listed account: about any other, a 2.9 hub says nothing at all. */
  async lookUp(accountKey: string): Promise<string[]> {
    const replies = await this.gather(`$SYS.REQ.ACCOUNT.${accountKey}.CLAIMS.LOOKUP`, {
      strategy: RequestStrategy.Count,
      maxMessages: this.nodes,
    });
    // A node that has left is not waited for again.
    this.nodes = replies.length;
    return replies.map((reply) => reply.string());
  }

  /** Adds an account or replaces it, even with one that was signed earlier. */
  async push(accountJwt: string): Promise<void> {
    dataOf(
      await this.nats.request('$SYS.REQ.CLAIMS.UPDATE', accountJwt, { timeout: STEP_TIMEOUT_MS }),
    );
  }

  private async gather(subject: string, until: Partial<RequestManyOptions>): Promise<Msg[]> {
    const replies: Msg[] = [];
    const options = { ...until, maxWait: STEP_TIMEOUT_MS };
    for await (const reply of await this.nats.requestMany(subject, '', options))
      replies.push(reply);
    if (replies.length === 0) throw new Error(`No node of the hub answered ${subject}`);
    return replies;
  }
}

function dataOf(reply: Msg): unknown {
  const { data, error } = reply.json<ResolverReply>();
  if (error) throw new Error(`The hub refused: ${error.description}`);
  return data;
}

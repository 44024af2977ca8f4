import { readFile } from 'node:fs/promises';
import { connect, credsAuthenticator, type Msg, type NatsConnection } from 'nats';

const STEP_TIMEOUT_MS = 2_000;

interface ResolverReply {
  readonly data?: unknown;
  readonly error?: { readonly description: string };
}

/** The hub's store of account JWTs, reached as a user of its system account. */
export class AccountResolver {
  private constructor(private readonly nats: NatsConnection) {}

  /** The connection lasts as long as the work. */
  static async use<T>(
    hub: { readonly url: string; readonly systemCredsFile: string },
    work: (resolver: AccountResolver) => Promise<T>,
  ): Promise<T> {
    const nats = await connect({
      servers: hub.url,
      authenticator: credsAuthenticator(await readFile(hub.systemCredsFile)),
      reconnect: false,
      timeout: STEP_TIMEOUT_MS,
      pingInterval: 5_000,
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

  /** The keys of the accounts that it holds. */
  async list(): Promise<Set<string>> {
    return new Set(dataOf(await this.request('$SYS.REQ.CLAIMS.LIST')) as string[]);
  }

  /** Only for a listed account: about any other, a 2.9 hub says nothing at all. */
  async lookUp(accountKey: string): Promise<string> {
    return (await this.request(`$SYS.REQ.ACCOUNT.${accountKey}.CLAIMS.LOOKUP`)).string();
  }

  /** Adds an account or replaces it, even with one that was signed earlier. */
  async push(accountJwt: string): Promise<void> {
    dataOf(await this.request('$SYS.REQ.CLAIMS.UPDATE', accountJwt));
  }

  private request(subject: string, body = ''): Promise<Msg> {
    return this.nats.request(subject, body, { timeout: STEP_TIMEOUT_MS });
  }
}

function dataOf(reply: Msg): unknown {
  const { data, error } = reply.json<ResolverReply>();
  if (error) throw new Error(`The hub refused: ${error.description}`);
  return data;
}

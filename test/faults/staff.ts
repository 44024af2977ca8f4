import { ApiProblem } from '../../cli/src/demo/api-client.js';

const TIMEOUT_MS = 60_000;
const PAGE = 200;

/** The staff API, with its paging and its two-step actions. Paths are under `/admin/v1`. */
export class Staff {
  constructor(
    private readonly url: string,
    private readonly token: string,
  ) {}

  async send<Reply>(method: string, path: string, body?: object): Promise<Reply> {
    const response = await fetch(`${this.url}/admin/v1${path}`, {
      method,
      headers: {
        authorization: `Bearer ${this.token}`,
        ...(body && { 'content-type': 'application/json' }),
      },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const reply = (await response.json()) as Reply & { code: string; detail: string };
    if (response.ok || reply.code === 'confirmation_required') return reply;
    throw new ApiProblem(response.status, reply.code, `${method} ${path}: ${reply.detail}`);
  }

  get<Reply>(path: string): Promise<Reply> {
    return this.send('GET', path);
  }

  async list<Item>(path: string): Promise<Item[]> {
    const all: Item[] = [];
    for (let after = ''; ;) {
      const { items, nextCursor } = await this.get<{ items: Item[]; nextCursor: string | null }>(
        `${path}?limit=${PAGE}${after}`,
      );
      all.push(...items);
      if (nextCursor === null) return all;
      after = `&cursor=${encodeURIComponent(nextCursor)}`;
    }
  }

  /** `confirming` runs just before the request that acts. */
  async confirm(path: string, fields: object, confirming: () => void): Promise<void> {
    const body = { ...fields, reason: 'The customer complained', evidence: 'A call to the store' };
    const { confirmation } = await this.send<{ confirmation: string }>('POST', path, body);
    confirming();
    await this.send('POST', path, { ...body, confirmation });
  }
}

import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface WireReply {
  status: number;
  headers: Record<string, string>;
  body: string | Buffer;
}

/** `forward` passes the request on, with any changed headers. Returning nothing cuts the line. */
export type Fault = (
  forward: (headers?: Record<string, string>) => Promise<WireReply>,
) => WireReply | undefined | Promise<WireReply | undefined>;

export interface WireRequest {
  call: string;
  url: string;
  body: string;
  serial?: string | string[];
}

const CALLS = {
  login: /^GET \/sns\//,
  prepay: /^POST .*\/jsapi$/,
  close: /^POST .*\/close$/,
  query: /^GET .*\/out-trade-no\//,
  refund: /^POST .*\/refunds$/,
  refund_query: /^GET .*\/refunds\//,
  certificates: /^GET .*\/certificates$/,
};
export type Call = keyof typeof CALLS;

/** For what the sandbox's own faults cannot do: read a request, hold it, or make up its reply. */
export class Wire {
  url = '';
  private readonly seen: WireRequest[] = [];
  private readonly faults = new Set<{ call: Call; about: string; fault: Fault; times: number }>();
  private readonly server = createServer((request, response) => {
    this.serve(request, response).catch(() => response.destroy());
  });

  constructor(private readonly sandboxUrl: string) {}

  async start(): Promise<this> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return this;
  }

  /** Applies to the requests of one kind that mention `about`. Returns the way to end it. */
  spoil(call: Call, about: string, fault: Fault, times = Infinity): () => void {
    const entry = { call, about, fault, times };
    this.faults.add(entry);
    return () => this.faults.delete(entry);
  }

  /** Keeps requests from the sandbox until the returned function is called. */
  hold(call: Call, about: string): () => void {
    let open!: () => void;
    const opened = new Promise<void>((resolve) => (open = resolve));
    this.spoil(call, about, (forward) => opened.then(forward));
    return open;
  }

  requests(call: Call, about: string): WireRequest[] {
    return this.seen.filter((request) => matches(request, call, about));
  }

  close(): void {
    this.server.close().closeAllConnections();
  }

  private async serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, url = '' } = incoming;
    const body = await text(incoming);
    const call = Object.entries(CALLS).find(([, shape]) => shape.test(`${method} ${url}`))?.[0];
    const request = {
      call: call ?? 'other',
      url,
      body,
      serial: incoming.headers['wechatpay-serial'],
    };
    this.seen.push(request);

    const forward = async (changes = {}) => {
      const { authorization = '', 'content-type': type = '' } = incoming.headers;
      const reply = await fetch(this.sandboxUrl + url, {
        method,
        headers: {
          authorization,
          ...(body && { 'content-type': type }),
          ...(request.serial && { 'wechatpay-serial': String(request.serial) }),
          ...changes,
        },
        body: body || undefined,
      });
      const headers = [...reply.headers].filter(([name]) => /^wechatpay-|^content-type/.test(name));
      return {
        status: reply.status,
        headers: Object.fromEntries(headers),
        body: Buffer.from(await reply.arrayBuffer()),
      };
    };
    const entry = [...this.faults].find((f) => matches(request, f.call, f.about) && f.times-- > 0);
    const reply = await (entry ? entry.fault(forward) : forward());
    if (reply) response.writeHead(reply.status, reply.headers).end(reply.body);
    else response.destroy();
  }
}

function matches(request: WireRequest, call: Call, about: string): boolean {
  return request.call === call && (request.url + request.body).includes(about);
}

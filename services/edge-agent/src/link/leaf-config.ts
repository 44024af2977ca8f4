/** nats-server redials at a fixed interval. With this one it never does, and the agent decides. */
const NEVER_SECONDS = 365 * 86_400;

export interface LeafOptions {
  readonly name: string;
  readonly listenUrl: string;
  readonly hubUrl: string;
  readonly hubCaFile?: string;
  /** The public key of the one user who may connect. */
  readonly userKey: string;
}

/** nats-server reads JSON too, in which no value can break out of its place. */
export function leafConfig(options: LeafOptions): string {
  const { name, listenUrl, hubUrl, hubCaFile, userKey } = options;
  const hub = new URL(hubUrl);
  // Without a port, nats-server would dial 7422 whatever the scheme.
  const port = hub.port || '443';
  const remote = {
    url: `${hub.protocol}//${hub.hostname}:${port}${hub.pathname}`,
    // nats-server expands variables in this path, so the path itself might not survive.
    credentials: '$AGENT_CREDS_FILE',
    ...(hubCaFile && { tls: { ca_file: hubCaFile } }),
  };
  const config = {
    server_name: name,
    listen: new URL(listenUrl).host,
    // Other programs on the store's computer must not speak as the store.
    authorization: { users: [{ nkey: userKey }] },
    // By default a link that died silently would linger for minutes.
    ping_interval: '20s',
    logtime: false,
    leafnodes: { reconnect: NEVER_SECONDS, remotes: [remote] },
  };
  return JSON.stringify(config, undefined, 2);
}

export interface LeafOptions {
  readonly listenUrl: string;
  readonly hubUrl: string;
  readonly hubCaFile?: string;
  /** The public key of the one user who may connect. */
  readonly userKey: string;
}

/** nats-server reads JSON too, in which no value can break out of its place. */
export function leafConfig({ listenUrl, hubUrl, hubCaFile, userKey }: LeafOptions): string {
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
    listen: new URL(listenUrl).host,
    // Other programs on the store's computer must not speak as the store.
    authorization: { users: [{ nkey: userKey }] },
    // By default a link that died silently would linger for minutes.
    ping_interval: '20s',
    logtime: false,
    leafnodes: { remotes: [remote] },
  };
  return JSON.stringify(config, undefined, 2);
}

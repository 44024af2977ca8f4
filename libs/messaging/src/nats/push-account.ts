import { readFile } from 'node:fs/promises';
import { connect, credsAuthenticator } from 'nats';

const STEP_TIMEOUT_MS = 2_000;

/** Adds an account to the hub, or replaces it. The credentials are a system account user's. */
export async function pushAccount(
  hub: { readonly url: string; readonly systemCredsFile: string },
  accountJwt: string,
): Promise<void> {
  const nats = await connect({
    servers: hub.url,
    authenticator: credsAuthenticator(await readFile(hub.systemCredsFile)),
    reconnect: false,
    timeout: STEP_TIMEOUT_MS,
  });
  try {
    const reply = await nats.request('$SYS.REQ.CLAIMS.UPDATE', accountJwt, {
      timeout: STEP_TIMEOUT_MS,
    });
    const { error } = reply.json<{ error?: { description: string } }>();
    if (error) throw new Error(`The hub refused the account: ${error.description}`);
  } finally {
    await nats.close();
  }
}

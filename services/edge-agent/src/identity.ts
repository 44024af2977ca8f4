import { readFile } from 'node:fs/promises';
import { createUser, fmtCreds, parseCreds } from '@nats-io/jwt';
import { keyPairOf } from '#libs/nkeys';
import { messageOf, sha256Hex } from '#libs/runtime';

/** An agent's one secret: a NATS user's seed, which is made in the store and never leaves it. */
export class Identity {
  constructor(readonly seed = Buffer.from(createUser().getSeed()).toString()) {}

  static async read(credsFile: string): Promise<Identity> {
    try {
      const { key } = await parseCreds(await readFile(credsFile));
      return new Identity(Buffer.from(keyPairOf(key).getSeed()).toString());
    } catch (cause) {
      throw new Error(`AGENT_CREDS_FILE holds no NATS credentials: ${messageOf(cause)}`, { cause });
    }
  }

  /** For calls over HTTPS. The seed cannot be had from it. */
  get token(): string {
    return sha256Hex(`scanvend agent token ${this.seed}`);
  }

  /** What the centre is told at enrolment. */
  get publicKeys(): { userKey: string; tokenSha256: string } {
    const userKey = keyPairOf(this.seed).getPublicKey();
    return { userKey, tokenSha256: sha256Hex(this.token) };
  }

  /** The text of a NATS credentials file. */
  credentials(userJwt: string): string {
    return Buffer.from(fmtCreds(userJwt, keyPairOf(this.seed))).toString();
  }
}

import { join } from 'node:path';
import type { Environment } from '#libs/runtime';
import { keepSecret } from '../servers/private-files.js';

/** Where WeChat is and how it reaches us, for a stack that takes real money. */
export interface OwnWeChat {
  readonly payUrl: string;
  readonly apiUrl: string;
  /** An address that leads to the payment service's port. */
  readonly notifyUrl: string;
}

const VARIABLES = ['WECHAT_PAY_URL', 'WECHAT_API_URL', 'PAYMENT_PUBLIC_URL'];

/** All three or none, so that a stack is never half in the sandbox. */
export function readOwnWeChat(environment: Environment): OwnWeChat | undefined {
  const [payUrl, apiUrl, notifyUrl] = VARIABLES.map((name) => environment[name]);
  if (payUrl && apiUrl && notifyUrl) return { payUrl, apiUrl, notifyUrl };

  const missing = VARIABLES.filter((name) => !environment[name]);
  if (missing.length === VARIABLES.length) return undefined;
  throw new Error(`To use WeChat in place of the sandbox, also set ${missing.join(' and ')}.`);
}

/** Real and pretend money never share a database, since each WeChat would be asked about both. */
export async function checkHomeSuits(home: string, wechat: OwnWeChat | undefined): Promise<void> {
  const wanted = wechat ? 'WeChat' : 'the sandbox';
  const used = await keepSecret(join(home, 'paid-through'), () => wanted);
  if (used !== wanted) {
    throw new Error(
      `${home} is paid through ${used}. To use ${wanted}, set another SCANVEND_HOME.`,
    );
  }
}

import { Refusal } from '#libs/contracts';
import { type Failure, isRefusedWith, type Outcome } from '../wechat/outcome.rules.js';

export const MCH_ID = /^\d{1,32}$/;
export const APP_ID = /^[\w-]{1,32}$/;

export function invalidMerchant(message: string): Refusal {
  return Refusal.invalid('invalid_merchant', message);
}

/** Reads a trial download of certificates: they are the answer if it shows the keys to be right. */
export function judgeKeys<Certificate>(
  publicKeyId: string | undefined,
  outcome: Outcome<{ readonly certificates: readonly Certificate[]; readonly signedBy?: string }>,
): readonly Certificate[] | Refusal {
  if (outcome.kind === 'unknown') {
    const message = `WeChat Pay cannot be reached (${outcome.reason}), so nothing was changed.`;
    return Refusal.unavailable('wechat_unavailable', message);
  }
  if (outcome.kind === 'refused') return refusalOfKeys(publicKeyId, outcome);

  const { certificates, signedBy = publicKeyId } = outcome.reply;
  if (publicKeyId === undefined) return certificates.length > 0 ? certificates : NEEDS_PUBLIC_KEY;
  if (signedBy === publicKeyId) return certificates;
  const message = `WeChat does not sign with ${publicKeyId}. Check that id, or leave the public key out to use platform certificates.`;
  return Refusal.invalid('wrong_wechat_key', message);
}

const NEEDS_PUBLIC_KEY = Refusal.invalid(
  'wechat_key_needed',
  "This merchant has no platform certificates. Give WeChat's public key and its PUB_KEY_ID.",
);

function refusalOfKeys(
  publicKeyId: string | undefined,
  { code, reason }: Extract<Failure, { kind: 'refused' }>,
): Refusal {
  if (code === 'SIGN_ERROR') {
    const message = `WeChat does not accept this private key and serial for this merchant id: ${reason}.`;
    return Refusal.invalid('wrong_merchant_key', message);
  }
  if (code === 'wrong_api_v3_key') {
    return Refusal.invalid(code, "The APIv3 key is wrong: it does not decrypt WeChat's reply.");
  }
  if (publicKeyId && (code === 'unknown_wechat_key' || code === 'invalid_signature')) {
    const message = `WeChat's public key or its id is wrong: it does not verify the reply. ${reason}`;
    return Refusal.invalid('wrong_wechat_key', message);
  }
  if (code === 'unknown_wechat_key') return NEEDS_PUBLIC_KEY;
  return Refusal.conflict('wechat_refused', `The keys could not be tried at WeChat Pay: ${reason}`);
}

/** A login with a made-up code fails either way, but its error shows whether the app is right. */
export function judgeApp(login: Outcome<unknown>): Refusal | undefined {
  if (isRefusedWith(login, '40013')) {
    return Refusal.invalid('wrong_app_id', 'WeChat knows no mini-program with this app id.');
  }
  if (!isRefusedWith(login, '40125')) return undefined;
  return Refusal.invalid('wrong_app_secret', 'WeChat does not accept this app secret.');
}

export const UNKNOWN_APP = Refusal.invalid('unknown_app', 'This mini-program is not registered.');

export const INVALID_LOGIN_CODE = Refusal.unauthenticated(
  'invalid_login_code',
  'The login code is wrong, has expired or has been used. Call wx.login again.',
);

export function refusalOfLogin(failure: Failure): Refusal {
  switch (failure.kind === 'refused' ? failure.code : undefined) {
    case '40029':
    case '40163':
      return INVALID_LOGIN_CODE;
    case '40226':
      return Refusal.forbidden('login_blocked', 'WeChat does not let this user log in.');
    case '45011':
      return Refusal.tooMany('too_many_logins', 'This user logs in too often. Wait a minute.');
    case '40013':
      return Refusal.invalid('unknown_app', 'WeChat does not know this mini-program.');
    case '-1':
    case undefined:
      return Refusal.unavailable('wechat_unavailable', 'WeChat is not answering. Try again.');
    default:
      return Refusal.unavailable('login_refused', `WeChat refused the login: ${failure.reason}.`);
  }
}

/** Whether only the operator can put it right. */
export function needsOperator({ code }: Refusal): boolean {
  return code === 'unknown_app' || code === 'login_refused';
}

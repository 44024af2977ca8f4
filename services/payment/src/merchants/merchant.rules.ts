import { type Fields, Refusal, type RegisterMerchantRequest } from '#libs/contracts';
import type { Failure } from '../wechat/outcome.rules.js';

type Registration = Fields<RegisterMerchantRequest>;

export const MCH_ID = /^\d{1,32}$/;
export const APP_ID = /^[\w-]{1,32}$/;
export const KEY_ID = /^(PUB_KEY_ID_\d{1,64}|[\dA-F]{1,64})$/;

const FORMATS: readonly [field: keyof Registration, format: RegExp, demand: string][] = [
  ['tenantId', /^[\w-]{1,64}$/, 'The tenant id must be 1 to 64 letters, digits, _ and -.'],
  ['mchId', MCH_ID, 'The merchant id must be 1 to 32 digits.'],
  ['apiV3Key', /^[!-~]{32}$/, 'The APIv3 key must be exactly 32 ASCII characters, without spaces.'],
  ['merchantSerial', /^[\dA-F]{1,64}$/i, "The merchant certificate's serial must be hexadecimal."],
  ['wechatKeyId', KEY_ID, "WeChat's key id must be PUB_KEY_ID_ and digits, or upper-case hex."],
  ['appId', APP_ID, 'The app id must be 1 to 32 letters, digits, _ and -.'],
  ['appSecret', /^\w{1,128}$/, 'The app secret must be 1 to 128 letters and digits.'],
];

/** A refusal never repeats the value, which may be a secret. */
export function checkFormats(registration: Registration): Refusal | undefined {
  const fault = FORMATS.find(([field, format]) => !format.test(registration[field] ?? ''));
  if (fault) return invalidMerchant(fault[2]);
  if (registration.wechatKeyId !== registration.merchantSerial.toUpperCase()) return undefined;
  return invalidMerchant("WeChat's key id must not be the merchant certificate's own serial.");
}

export function invalidMerchant(message: string): Refusal {
  return Refusal.invalid('invalid_merchant', message);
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

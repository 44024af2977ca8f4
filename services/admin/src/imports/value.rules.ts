import { CHOSEN_ID, isImei, MAX_COINS_PER_COMMAND, nameKey } from '#libs/contracts';
import { MAX_ORDER_FEN } from '#libs/money';
import type { ProblemCode } from './problem.rules.js';

export type Parsed<Value> = { readonly value: Value } | { readonly problem: ProblemCode };

const KINDS = {
  printer: /^(printer|print|(自助)?打印机?)$/,
  arcade: /^(arcade(machine)?|claw(machine)?|(娃娃|游戏|游艺|投币|兑币|售币|出币|街)机)$/,
};

export function parseName(text: string, maxLength = 100): Parsed<string> {
  const isName = text.length <= maxLength && !/[\p{Cc}\p{Surrogate}\uFFFD]/u.test(text);
  return isName ? { value: text } : { problem: 'invalid_name' };
}

export function parseId(text: string): Parsed<string> {
  const value = text.normalize('NFKC');
  return CHOSEN_ID.test(value) ? { value } : { problem: 'invalid_id' };
}

export function parseKind(text: string): Parsed<'printer' | 'arcade'> {
  const value = (['printer', 'arcade'] as const).find((kind) => KINDS[kind].test(nameKey(text)));
  return value ? { value } : { problem: 'invalid_kind' };
}

export function parseImei(text: string): Parsed<string> {
  const plain = nameKey(text);
  const [, whole = '', fraction = '', exponent] = /^(\d)[.,]?(\d*)e\+?(\d+)$/.exec(plain) ?? [];
  if (exponent === '14' && fraction.length < 14) return { problem: 'imei_rounded' };

  const value = exponent === '14' ? whole + fraction : plain.replace(/\.0{1,2}$|[,-]/g, '');
  if (!isImei(value)) return { problem: 'invalid_imei' };
  // What 8.68533E+14 becomes when its CSV is opened and saved again.
  return value.endsWith('000000000') ? { problem: 'imei_rounded' } : { value };
}

export function parseCoins(text: string): Parsed<number> {
  const parsed = parseHundredths(nameKey(text).replace(/(个币|枚|个|币|coins?)$/, ''));
  if (parsed === 'ambiguous') return { problem: 'ambiguous_number' };
  const value = (parsed ?? 0) / 100;
  const isCount = Number.isInteger(value) && value >= 1 && value <= MAX_COINS_PER_COMMAND;
  return isCount ? { value } : { problem: 'invalid_coins' };
}

export function parsePriceFen(text: string): Parsed<number> {
  const plain = text.normalize('NFKC').toLowerCase();
  const value = parseHundredths(plain.replace(/^(cn¥|¥|rmb|cny) ?| ?(元|块|¥|rmb|cny|yuan)$/g, ''));
  if (value === 'ambiguous') return { problem: 'ambiguous_number' };
  return value && value <= MAX_ORDER_FEN ? { value } : { problem: 'invalid_price' };
}

/** From the digits, without going through a binary fraction. */
function parseHundredths(text: string): number | 'ambiguous' | undefined {
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(text)) return 'ambiguous';
  const match =
    /^(\d{0,9})(?:[.,](\d{1,2})0*)?$/.exec(text) ??
    /^(\d{1,3}[, ]\d{3})(?:\.(\d{1,2}))?$/.exec(text) ??
    /^(\d{1,3}[. ]\d{3}),(\d{1,2})$/.exec(text);
  if (!match) return undefined;
  const [, whole = '', fraction = ''] = match;
  return Number(whole.replace(/\D/g, '') + fraction.padEnd(2, '0'));
}

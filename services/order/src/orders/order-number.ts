import { customAlphabet } from 'nanoid';

const randomPart = customAlphabet('23456789ABCDEFGHJKMNPQRSTVWXYZ', 12);
const businessDay = new Intl.DateTimeFormat('sv', { timeZone: 'Asia/Shanghai' });

/** "SV", the business day, and a random part that says nothing about how much was sold. */
export function newOrderNo(now: Date): string {
  return `SV${businessDay.format(now).replaceAll('-', '')}${randomPart()}`;
}

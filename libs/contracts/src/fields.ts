import { type Timestamp, timestampDate } from '@bufbuild/protobuf/wkt';

export { timestampFromDate as toTimestamp } from '@bufbuild/protobuf/wkt';

/**
 * What a sender supplies for a message. Unlike protobuf's own initialiser it demands every field
 * that is not optional, so a forgotten amount does not travel as zero.
 */
export type Fields<T> = T extends Uint8Array
  ? T
  : T extends readonly (infer Item)[]
    ? readonly Fields<Item>[]
    : T extends object
      ? keyof T extends Internal
        ? Record<string, never>
        : { readonly [K in keyof T as Exclude<K, Internal>]: Fields<T[K]> }
      : T;

type Internal = '$typeName' | '$unknown';

/** Protobuf lets any nested message be absent; a sender that leaves out a needed one has a bug. */
export function present<T>(field: T | null | undefined): T {
  if (field === undefined || field === null)
    throw new TypeError('The message lacks a field that it needs');
  return field;
}

export function toDate(timestamp: Timestamp | undefined): Date {
  return timestampDate(present(timestamp));
}

type ProtoEnum = Record<string, string | number>;

/** An enum's members as databases and HTTP replies spell them: `CREATE_FAILED` is `create_failed`. */
export type NameOf<E extends ProtoEnum> = Lowercase<Exclude<keyof E & string, 'UNSPECIFIED'>>;

export function nameOf<E extends ProtoEnum>(members: E, value: E[keyof E]): NameOf<E> {
  const name = nameIfKnown(members, value);
  if (name !== undefined) return name;
  throw new RangeError(`The message has ${value} where one of ${namesOf(members).join()} belongs`);
}

/** For a sender that may be older or newer than this program. */
export function nameIfKnown<E extends ProtoEnum>(
  members: E,
  value: E[keyof E],
): NameOf<E> | undefined {
  const name = members[value as keyof E];
  const isKnown = typeof name === 'string' && name !== 'UNSPECIFIED';
  return isKnown ? (name.toLowerCase() as NameOf<E>) : undefined;
}

export function namesOf<E extends ProtoEnum>(members: E): NameOf<E>[] {
  return Object.values(members)
    .filter((name): name is string => typeof name === 'string' && name !== 'UNSPECIFIED')
    .map((name) => name.toLowerCase() as NameOf<E>);
}

export function memberOf<E extends ProtoEnum>(members: E, name: NameOf<E>): E[keyof E] {
  return members[name.toUpperCase() as keyof E];
}

/** An id that its record's creator chose. */
export const CHOSEN_ID = /^[\w-]{1,64}$/;

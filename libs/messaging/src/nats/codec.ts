import {
  create,
  type DescMessage,
  fromBinary,
  type Message,
  type MessageInitShape,
  toBinary,
} from '@bufbuild/protobuf';
import type { GenMessage } from '@bufbuild/protobuf/codegenv2';
import {
  type Answer,
  type Fields,
  memberOf,
  nameOf,
  Refusal,
  RefusalKind,
  ReplySchema,
} from '#libs/contracts';

export function encode<M extends Message>(schema: GenMessage<M>, fields: Fields<M>): Uint8Array {
  const descriptor: DescMessage = schema;
  return toBinary(descriptor, create(descriptor, fields as MessageInitShape<DescMessage>));
}

export function encodeAnswer<M extends Message>(
  schema: GenMessage<M>,
  answer: Answer<M>,
): Uint8Array {
  if (!(answer instanceof Refusal)) {
    return encode(ReplySchema, { outcome: { case: 'response', value: encode(schema, answer) } });
  }
  const { kind, code, message, reason } = answer;
  const value = { kind: memberOf(RefusalKind, kind), code, message, reason };
  return encode(ReplySchema, { outcome: { case: 'refusal', value } });
}

export function encodeFailure(reason: string): Uint8Array {
  return encode(ReplySchema, { outcome: { case: 'failure', value: reason } });
}

/** Throws if the callee failed. */
export function decodeAnswer<M extends Message>(
  schema: GenMessage<M>,
  body: Uint8Array,
): M | Refusal {
  const { outcome } = fromBinary(ReplySchema, body);
  switch (outcome.case) {
    case 'response':
      return fromBinary(schema, outcome.value);
    case 'refusal': {
      const { kind, code, message, reason } = outcome.value;
      return new Refusal(nameOf(RefusalKind, kind), code, message, reason);
    }
    default:
      throw new Error(outcome.value ?? 'The reply is empty');
  }
}

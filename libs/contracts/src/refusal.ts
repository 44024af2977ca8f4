import type { Fields, NameOf } from './fields.js';
import type { RefusalKind } from './gen/scanvend/messaging/v1/messaging_pb.js';

/**
 * A business "no", returned as a value; an exception means "try again". The code is stable and the
 * message names the cause. Both reach the user.
 */
export class Refusal {
  constructor(
    readonly kind: NameOf<typeof RefusalKind>,
    readonly code: string,
    readonly message: string,
    /** Narrows a code that has several causes, and is as stable. */
    readonly reason?: string,
  ) {}

  static invalid(code: string, message: string): Refusal {
    return new Refusal('invalid', code, message);
  }

  static unauthenticated(code: string, message: string): Refusal {
    return new Refusal('unauthenticated', code, message);
  }

  static forbidden(code: string, message: string): Refusal {
    return new Refusal('forbidden', code, message);
  }

  static notFound(code: string, message: string): Refusal {
    return new Refusal('not_found', code, message);
  }

  static conflict(code: string, message: string, reason?: string): Refusal {
    return new Refusal('conflict', code, message, reason);
  }

  static tooLarge(code: string, message: string): Refusal {
    return new Refusal('too_large', code, message);
  }

  static tooMany(code: string, message: string): Refusal {
    return new Refusal('too_many', code, message);
  }

  /** Something outside the platform is not answering; the same request may work later. */
  static unavailable(code: string, message: string): Refusal {
    return new Refusal('unavailable', code, message);
  }
}

/** What the handler of a call returns. */
export type Answer<Response> = Fields<Response> | Refusal;

import { formatLimit } from '../limit.rules.js';

/** Why a file cannot be printed, and what the customer can do about it. */
export interface Rejection {
  readonly code:
    'password_protected' | 'unsupported_format' | 'damaged' | 'too_large' | 'not_card_shaped';
  readonly message: string;
}

/** Ends the work on a file from any depth. Any other exception means try again. */
export class Rejected extends Error {
  constructor(readonly rejection: Rejection) {
    super(rejection.message);
  }
}

/** How a rejection crosses from a thread or a process, where an exception would lose its class. */
export type Outcome<T> = { readonly value: T } | { readonly rejection: Rejection };

export async function outcomeOf<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    if (error instanceof Rejected) return { rejection: error.rejection };
    throw error;
  }
}

export function valueOf<T>(outcome: Outcome<T>): T {
  if ('rejection' in outcome) throw new Rejected(outcome.rejection);
  return outcome.value;
}

export const TOO_COMPLEX: Rejection = {
  code: 'too_large',
  message: 'The file needs too much time or memory to prepare. Split it into smaller files.',
};

export function tooManyPages(pages: number, maxPages: number): Rejection {
  const message = `The file has ${pages} pages and the limit is ${maxPages}. Split it into smaller files.`;
  return { code: 'too_large', message };
}

/** A print needs all of each of its documents, so not even one page of this could be ordered. */
export function tooLargeToPrint(maxBytes: number): Rejection {
  const message = `Prepared for printing, the file is over ${formatLimit(maxBytes)}. Split it into smaller files.`;
  return { code: 'too_large', message };
}

/** `kind` is what the bytes turned out to be, such as "ZIP". */
export function unsupported(kind?: string): Rejection {
  const what = kind === undefined ? 'This kind of file' : `This is a ${kind} file, which`;
  const accepted = 'a PDF, a picture, a Word, Excel or PowerPoint file, or plain text';
  return { code: 'unsupported_format', message: `${what} cannot be printed. Upload ${accepted}.` };
}

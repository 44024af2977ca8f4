import { Agent } from 'node:http';
import ipp from '@sealsystems/ipp';
import * as z from 'zod';
import { CertificateCheck } from './certificate-check.js';

/** CUPS hides a job's name from any other user, so this never changes. */
const USER_NAME = 'scanvend';

// CUPS's own attribute, which the client does not know. It is a boolean, as `my-jobs` is.
ipp.attributes.Operation['purge-job'] = ipp.attributes.Operation['my-jobs'];
// A CUPS driver's option, which is a keyword, as `sides` is.
ipp.attributes['Job Template'].ColorModel = ipp.attributes['Job Template'].sides;

/** The client gives a number for an enum that it does not know, and '' for "no value". */
export const WORD = z.coerce.string();

/** The client puts a text's language, if it has one, and a control character in front of it. */
export const TEXT = WORD.transform((text) => text.slice(text.indexOf('\u001e') + 1));

/** One value arrives bare and several as an array. */
export function setOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.preprocess((value) => [value ?? []].flat(), z.array(item)).default([]);
}

const GROUPS = setOf(z.record(z.string(), z.unknown()));
const RESPONSE = z.object({
  statusCode: z.string(),
  'printer-attributes-tag': GROUPS,
  'job-attributes-tag': GROUPS,
  'unsupported-attributes-tag': GROUPS,
});

export interface Endpoint {
  readonly uri: string;
  readonly certificateSha256?: string;
}

export interface IppRequest {
  readonly operation: string;
  readonly attributes?: object;
  readonly jobAttributes?: object;
  readonly data?: NodeJS.ReadableStream;
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
}

/** The printer answered, and said no. */
export class IppRefusal extends Error {
  constructor(
    operation: string,
    readonly statusCode: string,
  ) {
    super(`The printer answered ${operation} with ${statusCode}`);
  }
}

export function isNotFound(error: unknown): boolean {
  return error instanceof IppRefusal && /not-found|gone/.test(error.statusCode);
}

/** Makes one request, never two. */
export async function requestIpp(
  { uri, certificateSha256 }: Endpoint,
  { operation, attributes, jobAttributes, data, timeoutMs = 5_000, signal }: IppRequest,
): Promise<z.infer<typeof RESPONSE>> {
  const message = {
    'operation-attributes-tag': { 'requesting-user-name': USER_NAME, ...attributes },
    ...(jobAttributes && { 'job-attributes-tag': jobAttributes }),
    ...(data && { data }),
  };
  // No kept-alive connection: a printer that had just closed it would cost us a job.
  const agent = uri.startsWith('ipps:') ? new CertificateCheck(certificateSha256) : new Agent();
  const printer = new ipp.Printer(uri, { timeout: timeoutMs, agent });

  let timer: NodeJS.Timeout | undefined;
  const answer = await new Promise((resolve, reject) => {
    const giveUp = (): void => reject(new Error(`The printer did not answer ${operation}`));
    // The client's own time limit misses an answer that breaks off halfway.
    timer = setTimeout(giveUp, timeoutMs);
    signal?.addEventListener('abort', giveUp);
    printer.execute(operation, message, (error, reply) => (error ? reject(error) : resolve(reply)));
  }).finally(() => {
    clearTimeout(timer);
    agent.destroy();
  });

  const response = readAnswer(RESPONSE, answer);
  if (!response.statusCode.startsWith('successful')) {
    throw new IppRefusal(operation, response.statusCode);
  }
  return response;
}

export function readAnswer<T>(schema: z.ZodType<T>, answer: unknown): T {
  const { data, error } = schema.safeParse(answer);
  if (error) throw new Error("The printer's answer makes no sense", { cause: error });
  return data;
}

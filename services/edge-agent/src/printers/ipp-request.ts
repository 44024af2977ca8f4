import ipp from '@sealsystems/ipp';
import { z } from 'zod';

/** CUPS hides a job's name from any other user, so this never changes. */
const USER_NAME = 'scanvend';

/** One value arrives bare and several as an array. */
export function setOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.preprocess((value) => [value ?? []].flat(), z.array(item)).default([]);
}

const GROUPS = setOf(z.record(z.string(), z.unknown()));
const RESPONSE = z.object({
  statusCode: z.string(),
  'printer-attributes-tag': GROUPS,
  'job-attributes-tag': GROUPS,
});

export interface IppRequest {
  readonly operation: string;
  readonly attributes?: object;
  readonly jobAttributes?: object;
  readonly data?: NodeJS.ReadableStream;
  readonly timeoutMs?: number;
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

/** Makes one request, never two. */
export async function requestIpp(
  uri: string,
  { operation, attributes, jobAttributes, data, timeoutMs = 5_000 }: IppRequest,
): Promise<z.infer<typeof RESPONSE>> {
  const message = {
    'operation-attributes-tag': { 'requesting-user-name': USER_NAME, ...attributes },
    ...(jobAttributes && { 'job-attributes-tag': jobAttributes }),
    ...(data && { data }),
  };
  // No kept-alive connection: a printer that had just closed it would cost us a job.
  const printer = new ipp.Printer(uri, { timeout: timeoutMs, agent: false });

  let timer: NodeJS.Timeout | undefined;
  const answer = await new Promise((resolve, reject) => {
    // The client's own time limit misses an answer that breaks off halfway.
    timer = setTimeout(reject, timeoutMs, new Error(`The printer did not answer ${operation}`));
    printer.execute(operation, message, (error, reply) => (error ? reject(error) : resolve(reply)));
  }).finally(() => clearTimeout(timer));

  const response = RESPONSE.parse(answer);
  if (!response.statusCode.startsWith('successful')) {
    throw new IppRefusal(operation, response.statusCode);
  }
  return response;
}

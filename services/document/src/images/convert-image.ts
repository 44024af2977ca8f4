import type { Draft, Limits } from '../conversion/draft.js';
import { Rejected, unsupported } from '../conversion/rejection.js';
import type { Workshop } from '../conversion/workshop.js';

export function convertImage(_workshop: Workshop, _input: string, _limits: Limits): Promise<Draft> {
  return Promise.reject(new Rejected(unsupported()));
}

import type { Workshop } from '../conversion/workshop.js';

/** The environment in which a program finds fonts and their substitutes. */
export function fontEnvironment(_workshop: Workshop): Promise<Record<string, string>> {
  return Promise.resolve({});
}

import type { FastifyRequest } from 'fastify';
import * as z from 'zod';

const Language = z.enum(['en', 'zh']);
export type Language = z.infer<typeof Language>;

/** The one that the address names with `?lang=`. */
export function askedLanguage({ query }: FastifyRequest): Language | undefined {
  return z.object({ lang: Language }).safeParse(query).data?.lang;
}

export function languageOf(request: FastifyRequest): Language {
  return askedLanguage(request) ?? (request.language(['en', 'zh']) === 'zh' ? 'zh' : 'en');
}

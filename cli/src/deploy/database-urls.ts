import type { StatefulService } from '#libs/contracts';

export const ADMIN_VARIABLE = 'DATABASE_ADMIN_URL';

export function variableOf(service: StatefulService): string {
  return `DATABASE_URL_${service.replaceAll('-', '_').toUpperCase()}`;
}

/** The error names the URL's source and never the URL, which holds a password. */
export function parseDatabaseUrl(source: string, text = ''): URL {
  const url = URL.parse(text);
  const isComplete = url?.username && url.password && url.hostname && url.pathname.length > 1;
  if (isComplete && /^postgres(ql)?:$/.test(url.protocol) && !/[#\s]|%(?![\da-f]{2})/i.test(text)) {
    return url;
  }
  throw new Error(
    `${source} must look like postgres://USER:PASSWORD@HOST:5432/DATABASE, with any # / ? % or ` +
      'space in the password percent-encoded.',
  );
}

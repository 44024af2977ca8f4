import { isIPv4 } from 'node:net';

/** The sandbox has no authentication, so it must not be a way to reach other hosts. */
export function isLoopback(url: string): boolean {
  if (!URL.canParse(url)) return false;
  const { hostname } = new URL(url);
  if (isIPv4(hostname)) return hostname.startsWith('127.');
  return hostname === 'localhost' || hostname === '[::1]';
}

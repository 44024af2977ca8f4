import { unescape } from 'node:querystring';
import { QUEUE_NAME } from '#libs/contracts';

export type Address =
  | { readonly driver: 'ipp'; readonly uri: string; readonly certificateSha256?: string }
  | { readonly driver: 'cups'; readonly server: string; readonly queue: string }
  | { readonly driver: 'windows'; readonly queue: string };

const WINDOWS = 'windows:';
const PINNED = /^#sha256=([\da-f]{64})$/i;
/** What CUPS allows. With no quote in it, a name is safe between single quotes in a shell. */
const CUPS_NAME = /^[^\p{Cc} /\\?'"#]{1,127}$/u;

/** Returns the address, or a sentence that says what is wrong with it. */
export function readAddress(text: string): Address | string {
  if (text.startsWith(WINDOWS)) {
    const queue = text.slice(WINDOWS.length);
    if (QUEUE_NAME.test(queue) && queue.trim()) return { driver: 'windows', queue };
    return "After windows: comes the printer's name, one line of 1 to 127 characters.";
  }

  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url?.hostname || !['ipp:', 'ipps:', 'cups:'].includes(url.protocol)) {
    return 'An address is ipp://HOST/PATH, ipps://HOST/PATH, cups://HOST/QUEUE or windows:NAME.';
  }
  if (url.username || url.password) return 'An address cannot hold a user name or a password.';
  const server = `${url.hostname.toLowerCase()}:${url.port || '631'}`;
  return url.protocol === 'cups:' ? readCups(server, url) : readIpp(server, url);
}

/** Equal for two spellings of one address. */
export function identityOf(address: Address): string {
  if (address.driver === 'ipp') return address.uri.replace(/^ipps:/, 'ipp:');
  // Neither spooler tells upper case from lower.
  return `${address.driver === 'cups' ? address.server : ''} ${address.queue.toLowerCase()}`;
}

function readIpp(server: string, { protocol, pathname, search, hash }: URL): Address | string {
  const certificateSha256 = PINNED.exec(hash)?.[1]?.toLowerCase();
  if (hash && !(certificateSha256 && protocol === 'ipps:')) {
    return 'Only an ipps:// address can end in #sha256=, followed by 64 hexadecimal digits.';
  }
  const uri = `${protocol}//${server}${pathname || '/'}${search}`;
  return { driver: 'ipp', uri, certificateSha256 };
}

function readCups(server: string, { pathname, search, hash }: URL): Address | string {
  const queue = unescape(pathname.slice(1) + search + hash);
  if (CUPS_NAME.test(queue)) return { driver: 'cups', server, queue };
  return 'A CUPS address ends in the name of its queue alone, as in cups://localhost:631/front.';
}

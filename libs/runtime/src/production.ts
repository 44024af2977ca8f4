/** Of 32 random bytes some 30 differ. Fewer than this happens less than once in 10^12 keys. */
const MIN_DIFFERENT = 16;

export function isLoopback(url: string): boolean {
  const host = URL.canParse(url) ? new URL(url).hostname : '';
  return /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost\.?)$/.test(host);
}

/** False for what people type: a repeated group, a run such as 00 01 02, or text in hex. */
export function looksRandom(key: Buffer): boolean {
  const steps = key.map((byte, index) => byte - (key[index - 1] ?? 0));
  const isText = key.every((byte) => byte >= 0x20 && byte < 0x7f);
  return !isText && [key, steps].every((bytes) => new Set(bytes).size >= MIN_DIFFERENT);
}

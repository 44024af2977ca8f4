const SYNC_WORD = 'RaS2';
const HEADER_BYTES = 1796;
/** Where a page's header has them. */
const [HEIGHT, BITS_PER_PIXEL, BYTES_PER_LINE] = [376, 388, 392];

/** Walks a PWG raster stream, in which only the end of one page tells where the next begins. */
export function countRasterPages(data: Buffer): number {
  if (data.toString('latin1', 0, SYNC_WORD.length) !== SYNC_WORD) {
    throw new Error('The document is not PWG raster');
  }

  let pages = 0;
  for (let at = SYNC_WORD.length; at < data.length; pages++) {
    const height = data.readUInt32BE(at + HEIGHT);
    const pixelBytes = Math.ceil(data.readUInt32BE(at + BITS_PER_PIXEL) / 8);
    const lineBytes = data.readUInt32BE(at + BYTES_PER_LINE);
    at += HEADER_BYTES;

    for (let lines = 0; lines < height;) {
      lines += data.readUInt8(at++) + 1;
      for (let filled = 0; filled < lineBytes;) {
        // Below 128, one pixel is repeated; above, several pixels follow as they are.
        const code = data.readUInt8(at++);
        const pixels = code < 128 ? code + 1 : 257 - code;
        at += (code < 128 ? 1 : pixels) * pixelBytes;
        filled += pixels * pixelBytes;
      }
    }
  }
  return pages;
}

import type { Picture } from '../pdf/render.js';

/** In the service's own process, which is safe: sharp gets only pixels, and uses its own threads. */
export async function writeJpeg({ width, height, pixels }: Picture, path: string): Promise<void> {
  // Loaded when first needed, since it adds a tenth of a second to a start.
  const { default: sharp } = await import('sharp');
  await sharp(pixels, { raw: { width, height, channels: 4 } })
    .removeAlpha()
    .jpeg({ quality: 80 })
    .toFile(path);
}

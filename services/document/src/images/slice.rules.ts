import { CHANNELS, pageHeightOf, pagesOf, type Pixels, type Size } from './picture.rules.js';

export interface Slicing {
  /** The same for every slice, and large enough for each. */
  readonly page: Size;
  readonly slices: readonly Pixels[];
}

/** How far a cut may move, as a share of the width: more than a line of large type on a phone. */
const REACH = 0.07;
/** The rows on each side of a cut that count, so that it misses the gap inside 二 or an i. */
const CLEARANCE = 0.006;
/** Of 255, between neighbours. Below this lie gradients and the noise of JPEG. */
const EDGE_CONTRAST = 24;

/** Shares the rows evenly among the pages, so that the last one is no sliver. */
export function slice(pixels: Pixels): Slicing {
  const { data, width, height } = pixels;
  const pages = pagesOf(pixels);
  if (pages === 1) return { page: { width, height }, slices: [pixels] };

  const tops = Array.from({ length: pages }, (_, index) =>
    index === 0 ? 0 : quietRowNear(pixels, Math.round((index * height) / pages)),
  );
  const slices = tops.map((top, index) => {
    const bottom = tops[index + 1] ?? height;
    const rows = data.subarray(top * width * CHANNELS, bottom * width * CHANNELS);
    return { data: rows, width, height: bottom - top };
  });

  // Moving the cuts can make a slice too tall. All pages then grow a little, and none is added.
  const tallest = Math.max(...slices.map((part) => part.height));
  const growth = Math.max(1, tallest / pageHeightOf(width));
  const page = { width: width * growth, height: Math.max(tallest, pageHeightOf(width)) };
  return { page, slices };
}

/** The row with the fewest edges around it, and of several the nearest. */
function quietRowNear(pixels: Pixels, ideal: number): number {
  const reach = Math.round(REACH * pixels.width);
  const clearance = Math.ceil(CLEARANCE * pixels.width);
  const first = ideal - reach - clearance;
  const edges = Array.from({ length: 2 * (reach + clearance) }, (_, index) =>
    edgesIn(pixels, first + index),
  );

  const candidates = Array.from({ length: 2 * reach + 1 }, (_, index) => ({
    row: ideal - reach + index,
    edges: edges.slice(index, index + 2 * clearance).reduce((sum, count) => sum + count, 0),
    distance: Math.abs(index - reach),
  }));
  return candidates.sort((a, b) => a.edges - b.edges || a.distance - b.distance)[0]?.row ?? ideal;
}

function edgesIn({ data, width }: Pixels, row: number): number {
  const end = (row + 1) * width * CHANNELS;
  let edges = 0;
  for (let at = (row * width + 1) * CHANNELS; at < end; at++) {
    if (Math.abs((data[at] ?? 0) - (data[at - CHANNELS] ?? 0)) > EDGE_CONTRAST) edges++;
  }
  return edges;
}

import { LAST_RESORTS, SONGS } from './substitutes.rules.js';

/** How `fc-list` is asked to write a font: its names, then ranges such as `20-7e a0`. */
export const COVERAGE_FORMAT = '%{family[0]}\t%{postscriptname}\t%{charset}\n';

/** What needs no shape, such as a joiner or a variation selector. */
const SHAPELESS = /[\s\p{Control}\p{Default_Ignorable_Code_Point}]/u;

const PREFERRED = [...SONGS, ...LAST_RESORTS];

interface Font {
  readonly family: string;
  readonly nameInPdf: string;
  readonly ranges: readonly (readonly [first: number, last: number])[];
}

/** Which installed font has which characters. */
export class Coverage {
  /** A Song face first, where there is one. */
  private readonly fonts: readonly Font[];

  constructor(list: string) {
    this.fonts = Array.from(
      list.matchAll(/^(.+)\t(.*)\t(.+)$/gm),
      ([, family = '', nameInPdf = '', charset = '']) => ({
        family,
        nameInPdf,
        ranges: charset.split(' ').map(rangeOf),
      }),
    ).sort((a, b) => rankOf(a) - rankOf(b));
  }

  get bestFamily(): string | undefined {
    return this.fonts[0]?.family;
  }

  /** The best font that has all of a character and its accents. */
  familyFor(characters: string): string | undefined {
    const shaped = Array.from(characters).filter((character) => !SHAPELESS.test(character));
    return this.fonts.find((font) => shaped.every((character) => has(font, character)))?.family;
  }

  /** Nothing is known of a font that a document brought with it. */
  lacks(nameInPdf: string, character: string): boolean {
    const font = this.fonts.find((candidate) => candidate.nameInPdf === nameInPdf);
    return font !== undefined && !has(font, character);
  }
}

function has({ ranges }: Font, character: string): boolean {
  const code = character.codePointAt(0) ?? 0;
  return ranges.some(([first, last]) => first <= code && code <= last);
}

function rangeOf(range: string): [number, number] {
  const [first = '', last = first] = range.split('-');
  return [parseInt(first, 16), parseInt(last, 16)];
}

function rankOf({ family }: Font): number {
  return PREFERRED.includes(family) ? PREFERRED.indexOf(family) : PREFERRED.length;
}

import type { Coverage } from '../fonts/coverage.rules.js';

/** Part of a line. Without a family it is in the page's own font. */
export interface Run {
  text: string;
  readonly family?: string;
}

const CLUSTER = /.[\p{Mark}\p{Join_Control}]*/gsu;
/** Fonts disagree about what these codes show, so any shape would be a guess. */
const PRIVATE = /\p{Private_Use}/u;
/** A black-and-white font draws a skin tone as a square beside the emoji. */
const SKIN_TONE = /(?<=\p{Emoji_Modifier_Base}\ufe0f?)\p{Emoji_Modifier}/gu;
const PLACEHOLDER = '□';

/**
 * Names a font for each character. Left to find them itself, LibreOffice 7 can draw characters
 * over each other where a line needs several, or has a character that no font has.
 */
export class FontChooser {
  /** The characters that became a placeholder. */
  readonly missing = new Set<string>();
  readonly families = new Set<string>();
  private readonly chosen = new Map<string, Run>();

  constructor(private readonly coverage: Coverage) {}

  runsOf(line: string): Run[] {
    const runs: Run[] = [];
    for (const cluster of line.replace(SKIN_TONE, '').match(CLUSTER) ?? []) {
      const run = this.chosen.get(cluster) ?? this.choose(cluster);
      this.chosen.set(cluster, run);
      const last = runs.at(-1);
      if (last && last.family === run.family) last.text += run.text;
      else runs.push({ ...run });
    }
    return runs;
  }

  private choose(text: string): Run {
    const family = PRIVATE.test(text) ? undefined : this.coverage.familyFor(text);
    if (family === undefined) {
      this.missing.add(text);
      return { text: PLACEHOLDER };
    }
    if (family === this.coverage.bestFamily) return { text };
    this.families.add(family);
    return { text, family };
  }
}

import { readFileSync } from 'node:fs';
import { Coverage } from './coverage.rules.js';

/** A PDF's text: plain, which is complete, and as Poppler's XML, which names the fonts. */
export interface UndrawnTask {
  readonly textPath: string;
  readonly xmlPath: string;
  readonly coverage: string;
}

/** Office's codes for Symbol and Wingdings, as in bullets, which LibreOffice translates itself. */
const SYMBOL = /[\uf000-\uf0ff]/;
/** Others, such as accented letters, can be put together in a font that lacks them. */
const INDIVISIBLE = /[\p{Other_Letter}\p{Emoji_Presentation}\p{Private_Use}]/gu;

const FONT = /<fontspec id="(\d+)"[^>]* family="(?:[A-Z]{6}\+)?([^"]*)"/g;
const TEXT = /<text [^>]*font="(\d+)">(.*)/g;

export function undrawn({ textPath, xmlPath, coverage: list }: UndrawnTask): string[] {
  const coverage = new Coverage(list);
  const inNoFont = [...new Set(readFileSync(textPath, 'utf8'))].filter(
    (character) => coverage.familyFor(character) === undefined,
  );
  const lost = inWrongFont(readFileSync(xmlPath, 'utf8'), coverage);
  return [...inNoFont, ...lost].filter((character) => !SYMBOL.test(character));
}

/** After one character that no font has, LibreOffice 7 can lose others for which it had a font. */
function inWrongFont(xml: string, coverage: Coverage): string[] {
  const drawn = new Map<string, Set<string>>();
  const names = new Map(Array.from(xml.matchAll(FONT), ([, id, name]) => [id, name]));
  for (const [, id, text = ''] of xml.matchAll(TEXT)) {
    const name = names.get(id) ?? '';
    const characters = drawn.get(name) ?? new Set();
    for (const character of text.match(INDIVISIBLE) ?? []) characters.add(character);
    drawn.set(name, characters);
  }
  return [...drawn].flatMap(([name, characters]) =>
    [...characters].filter((character) => coverage.lacks(name, character)),
  );
}

// Only a notice rests on these, so they do not resolve every style.

import { type Tag, tagsIn, valuesOn, WORD_TEXT } from './tags.rules.js';

/** All that the functions here look at. */
export const FONT_TAGS = [
  ...['rFonts', 'pStyle', 'rStyle', 'style', 'docDefaults'],
  ...['minorFont', 'latin', 'ea', 'font', 'name'],
];

export function fontsOfWord(tags: readonly Tag[]): string[] {
  const used = new Set(valuesOn(tagsIn(tags, WORD_TEXT, 'pStyle', 'rStyle'), 'w:val'));
  const ofStyles = tagsIn(tags, /^word\/styles\.xml$/, 'rFonts').filter(
    ({ within }) =>
      within?.name === 'docDefaults' ||
      within?.attributes['w:default'] === '1' ||
      used.has(within?.attributes['w:styleId'] ?? ''),
  );
  const fonts = [...tagsIn(tags, WORD_TEXT, 'rFonts'), ...ofStyles];

  const themes = valuesOn(fonts, 'w:asciiTheme', 'w:hAnsiTheme', 'w:eastAsiaTheme');
  const isThemed = themes.some((theme) => theme.startsWith('minor'));
  const themed = isThemed ? bodyFontsOf(tags, /^word\/theme\//) : [];
  return valuesOn([...fonts, ...themed], 'w:ascii', 'w:eastAsia', 'typeface');
}

export function fontsOfSlides(tags: readonly Tag[]): string[] {
  const named = tagsIn(tags, /^ppt\/slides\//, 'latin', 'ea');
  const themed = bodyFontsOf(tags, /^ppt\/theme\/theme1\.xml$/);
  // A name that starts with + refers to the theme.
  return valuesOn([...named, ...themed], 'typeface').filter((name) => !name.startsWith('+'));
}

export function fontsOfSheets(tags: readonly Tag[]): string[] {
  return valuesOn(tagsIn(tags, /^xl\/styles\.xml$/, 'name'), 'val');
}

function bodyFontsOf(tags: readonly Tag[], theme: RegExp): Tag[] {
  return tagsIn(tags, theme, 'latin', 'font').filter(
    ({ name, attributes, within }) =>
      within?.name === 'minorFont' && (name === 'latin' || attributes.script === 'Hans'),
  );
}

import { writeFile } from 'node:fs/promises';
import type { Workshop } from '../conversion/workshop.js';
import {
  CHINESE_STYLES,
  LAST_RESORTS,
  LATIN_STYLES,
  type Style,
  TOO_FEW_CHARACTERS,
} from './substitutes.rules.js';

const FOLDERS = [
  '/usr/share/fonts',
  '/usr/local/share/fonts',
  '/Library/Fonts',
  '/System/Library/Fonts',
];

/** The environment in which a program finds fonts and their substitutes. */
export async function fontEnvironment(
  workshop: Workshop,
  purpose: 'layout' | 'redraw' = 'redraw',
): Promise<Record<string, string>> {
  const unfit = purpose === 'redraw' ? TOO_FEW_CHARACTERS : [];
  const prefer = (fonts: readonly string[]): string =>
    `<edit name="family" mode="append_last" binding="strong">${fonts
      .filter((font) => !unfit.includes(font))
      .map(text)
      .join('')}</edit>`;
  const rules = (styles: readonly Style[], compare: string): string[] =>
    styles.flatMap(({ names, substitutes }) =>
      names.map(
        (name) =>
          `<match><test name="family" qual="first" compare="${compare}" ignore-blanks="true">${text(name)}</test>${prefer(substitutes)}</match>`,
      ),
    );
  const path = workshop.pathOf('fonts.conf');
  const lines = [
    ...FOLDERS.map((folder) => `<dir>${folder}</dir>`),
    '<cachedir>/var/cache/fontconfig</cachedir><cachedir prefix="xdg">fontconfig</cachedir>',
    '<include ignore_missing="yes">/etc/fonts/conf.d/90-synthetic.conf</include>',
    ...rules(LATIN_STYLES, 'eq'),
    ...rules(CHINESE_STYLES, 'contains'),
    `<match>${prefer(LAST_RESORTS)}</match>`,
  ];
  await writeFile(path, `<fontconfig>${lines.join('\n')}</fontconfig>`);
  return { FONTCONFIG_FILE: path };
}

function text(value: string): string {
  return `<string>${value}</string>`;
}

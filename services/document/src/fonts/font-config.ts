import { writeFile } from 'node:fs/promises';
import type { Workshop } from '../conversion/workshop.js';
import {
  CHINESE_STYLES,
  LAST_RESORTS,
  LATIN_STYLES,
  NEVER_USED,
  type Style,
  TOO_FEW_CHARACTERS,
} from './substitutes.rules.js';

const FOLDERS = [
  '/usr/share/fonts',
  '/usr/local/share/fonts',
  '/Library/Fonts',
  '/System/Library/Fonts',
];

export interface FontCopies {
  readonly folder: string;
  /** The files that they stand in for. */
  readonly originals: readonly string[];
}

/** The environment in which a program finds fonts and their substitutes. */
export async function fontEnvironment(
  workshop: Workshop,
  purpose: 'layout' | 'redraw' = 'redraw',
  copies?: FontCopies,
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
    ...(copies ? useInstead(copies) : []),
    ...NEVER_USED.map(
      (family) =>
        `<selectfont><rejectfont><pattern><patelt name="family">${text(family)}</patelt></pattern></rejectfont></selectfont>`,
    ),
    // It writes to the first, which is in the workshop.
    '<cachedir prefix="xdg">fontconfig</cachedir><cachedir>/var/cache/fontconfig</cachedir>',
    '<include ignore_missing="yes">/etc/fonts/conf.d/90-synthetic.conf</include>',
    ...rules(LATIN_STYLES, 'eq'),
    ...rules(CHINESE_STYLES, 'contains'),
    `<match>${prefer(LAST_RESORTS)}</match>`,
  ];
  await writeFile(path, `<fontconfig>${lines.join('\n')}</fontconfig>`);
  return { FONTCONFIG_FILE: path };
}

function useInstead({ folder, originals }: FontCopies): string[] {
  const hidden = originals.map((path) => `<glob>${escape(path)}</glob>`).join('');
  return [
    `<dir>${escape(folder)}</dir>`,
    `<selectfont><rejectfont>${hidden}</rejectfont></selectfont>`,
  ];
}

function text(value: string): string {
  return `<string>${value}</string>`;
}

function escape(path: string): string {
  return path.replace(/[<&]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

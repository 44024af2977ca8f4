/** Fonts that look alike, and what stands in for those that are not installed. */
export interface Style {
  /** Whole names, or for Chinese styles any part of one. Case and spaces do not count. */
  readonly names: readonly string[];
  /** The best first. Licensed fonts are listed too, for a machine that has them. */
  readonly substitutes: readonly string[];
}

// Noto CJK is left out: its lines are so tall that each takes two rows of Word's line grid.
export const SONG = 'AR PL SungtiL GB';
export const KAI = 'AR PL KaitiM GB';
export const HEI = 'WenQuanYi Micro Hei';
/** The first two hold only GB2312. This has most of GBK, but sets punctuation as Taiwan does. */
const MING = 'AR PL UMing CN';

export const SONGS = ['SimSun', SONG, MING, 'Songti SC'];

/** The first that matches counts, so that 仿宋 is not taken for 宋. */
export const CHINESE_STYLES: readonly Style[] = [
  { names: ['仿宋', 'FangSong'], substitutes: ['FangSong', ...SONGS] },
  { names: ['楷', 'Kai'], substitutes: ['KaiTi', KAI, 'Kaiti SC', ...SONGS] },
  {
    names: [
      '黑',
      'Hei',
      '等线',
      'DengXian',
      '苹方',
      'PingFang',
      '圆',
      'YouYuan',
      'Sans CJK',
      'Sans SC',
      'Han Sans',
      'Hiragino Sans',
      'MS Gothic',
      'MS PGothic',
      'ゴシック',
    ],
    substitutes: ['SimHei', HEI, 'Heiti SC'],
  },
  {
    names: [
      '宋',
      'Song',
      'SimSun',
      '明',
      'Ming',
      'Mincho',
      'Serif CJK',
      'Serif SC',
      'Han Serif',
      '方正',
      '华文',
      '隶',
      'LiSu',
    ],
    substitutes: SONGS,
  },
];

/** The first five have the same widths as their substitutes, so lines break in the same places. */
export const LATIN_STYLES: readonly Style[] = [
  { names: ['Calibri', 'Calibri Light'], substitutes: ['Carlito'] },
  { names: ['Cambria'], substitutes: ['Caladea'] },
  { names: ['Arial', 'Helvetica'], substitutes: ['Liberation Sans'] },
  { names: ['Times New Roman', 'Times', 'serif'], substitutes: ['Liberation Serif'] },
  { names: ['Courier New', 'Courier', 'Consolas', 'monospace'], substitutes: ['Liberation Mono'] },
  {
    names: ['Georgia', 'Garamond', 'Book Antiqua', 'Palatino Linotype', 'Century', 'Cambria Math'],
    substitutes: ['Liberation Serif'],
  },
  {
    names: ['Symbol', 'Wingdings', 'Wingdings 2', 'Wingdings 3', 'Webdings'],
    substitutes: ['OpenSymbol'],
  },
];

/** For any other font, and for each character that a font lacks. */
export const LAST_RESORTS = [
  'Liberation Sans',
  ...SONGS,
  HEI,
  // Emoji up to 2017. It comes before DejaVu, which has a few, so that neighbours share a font.
  'Symbola',
  'DejaVu Sans',
  'OpenSymbol',
  // The rare characters of names, up to CJK Extension F.
  'HanaMinA',
  'HanaMinB',
  // Later emoji, in coarse dots.
  'Unifont Upper',
];

/**
 * They come with Unifont Upper. Fontconfig prefers the font that has the most of a line's missing
 * characters, so their dots would take the place of proper Chinese type.
 */
export const NEVER_USED = ['Unifont', 'Unifont-JP', 'Unifont CSUR', 'Unifont Sample'];

/**
 * Poppler draws all of a font's text in one substitute, with a box for each character that it lacks.
 * The last of these lacks the space of GBK.
 */
export const TOO_FEW_CHARACTERS = [SONG, KAI, MING];

/** As Fontconfig compares names. */
function fontKey(name: string): string {
  return name.toLowerCase().replaceAll(' ', '');
}

function chineseStyleOf(name: string): Style | undefined {
  const key = fontKey(name);
  return CHINESE_STYLES.find(({ names }) => names.some((part) => key.includes(fontKey(part))));
}

/** The substitutes, by the names that they have in a PDF. */
const CHINESE_IN_PDF = /BousungEG|GBZenKai|UMing|WenQuanYi/;
const LATIN_IN_PDF = /Carlito|Caladea|Liberation/;

/**
 * `drawn` lists the fonts in the PDF. Where the file's own are not known, one empty name says that
 * some were replaced.
 */
export function judgeReplaced(
  named: readonly string[],
  installed: readonly string[],
  drawn: string,
): string[] {
  const hasChinese = CHINESE_IN_PDF.test(drawn);
  if (!hasChinese && !LATIN_IN_PDF.test(drawn)) return [];
  if (named.length === 0) return [''];

  // An English document names Chinese fonts too, and has no text in them.
  return notInstalled(named, installed).filter((name) => hasChinese || !chineseStyleOf(name));
}

export function notInstalled(named: readonly string[], installed: readonly string[]): string[] {
  const present = new Set(installed.map(fontKey));
  return named.filter((name) => !present.has(fontKey(name)));
}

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

const SONGS = ['SimSun', SONG, MING, 'Songti SC'];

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
export const LAST_RESORTS = ['Liberation Sans', ...SONGS, HEI, 'DejaVu Sans', 'OpenSymbol'];

/** Poppler draws all of a font's text in one substitute, and drops the characters that it lacks. */
export const TOO_FEW_CHARACTERS = [SONG, KAI];

/** As Fontconfig compares names. */
export function fontKey(name: string): string {
  return name.toLowerCase().replaceAll(' ', '');
}

export function chineseStyleOf(name: string): Style | undefined {
  const key = fontKey(name);
  return CHINESE_STYLES.find(({ names }) => names.some((part) => key.includes(fontKey(part))));
}

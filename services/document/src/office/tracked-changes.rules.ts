import { type Tag, tagsIn, WORD_TEXT } from './tags.rules.js';

/** Of text, of table cells and of formatting. */
export const CHANGE_TAGS = [
  ...['ins', 'del', 'moveFrom', 'moveTo'],
  ...['cellIns', 'cellDel'],
  ...['rPrChange', 'pPrChange'],
];

export function hasTrackedChanges(tags: readonly Tag[]): boolean {
  return tagsIn(tags, WORD_TEXT, ...CHANGE_TAGS).length > 0;
}

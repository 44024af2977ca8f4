/** An element in one of an Office file's XML parts. */
export interface Tag {
  readonly part: string;
  /** Without its prefix. */
  readonly name: string;
  readonly attributes: Readonly<Partial<Record<string, string>>>;
  /** The nearest around it, of those that were asked for. */
  readonly within?: Tag;
}

/** The parts of a Word file whose text is printed. */
export const WORD_TEXT = /^word\/(document|header|footer|footnotes|endnotes)\d*\.xml$/;

export function tagsIn(tags: readonly Tag[], part: RegExp, ...names: string[]): Tag[] {
  return tags.filter((tag) => names.includes(tag.name) && part.test(tag.part));
}

/** Each once, in the order found. */
export function valuesOn(tags: readonly Tag[], ...names: string[]): string[] {
  const values = tags.flatMap(({ attributes }) => names.map((name) => attributes[name] ?? ''));
  return [...new Set(values)].filter(Boolean);
}

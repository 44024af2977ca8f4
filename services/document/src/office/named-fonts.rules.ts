// Only a notice rests on these, so they search the XML and do not resolve every style.

/** The text of all the parts whose names match. */
export type Parts = (name: RegExp) => string;

export function fontsOfWord(parts: Parts): string[] {
  const body = parts(/^word\/(document|header|footer|footnotes)\d*\.xml$/);
  const styles = parts(/^word\/styles\.xml$/);
  const used = new Set(captured(body, /<w:[pr]Style w:val="([^"]*)"/g));
  const ofStyles = [...styles.matchAll(/<w:style (.*?)>.*?<\/w:style>/gs)]
    .filter(
      ([, tag = '']) => /w:default="1"/.test(tag) || used.has(captured(tag, STYLE_ID)[0] ?? ''),
    )
    .map(([style]) => style);
  const defaults = captured(styles, /<w:docDefaults>(.*?)<\/w:docDefaults>/gs);

  const tags = captured([body, ...ofStyles, ...defaults].join(''), /<w:rFonts ([^>]*)>/g).join(' ');
  const named = captured(tags, /w:(?:ascii|eastAsia)="([^"]+)"/g);
  const themed = /Theme="minor/.test(tags) ? bodyFontsOf(parts(/^word\/theme\//)) : [];
  return distinct([...named, ...themed]);
}

export function fontsOfSlides(parts: Parts): string[] {
  // A name that starts with + refers to the theme.
  const named = captured(parts(/^ppt\/slides\//), /<a:(?:latin|ea) typeface="([^"+][^"]*)"/g);
  return distinct([...named, ...bodyFontsOf(parts(/^ppt\/theme\/theme1\.xml$/))]);
}

export function fontsOfSheets(parts: Parts): string[] {
  return distinct(captured(parts(/^xl\/styles\.xml$/), /<(?:\w+:)?name val="([^"]+)"/g));
}

const STYLE_ID = /w:styleId="([^"]*)"/g;

function bodyFontsOf(theme: string): string[] {
  const [minor = ''] = captured(theme, /<a:minorFont>(.*?)<\/a:minorFont>/gs);
  return captured(minor, /<a:(?:latin|font script="Hans") typeface="([^"]+)"/g);
}

function captured(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), ([, value = '']) => value);
}

function distinct(names: readonly string[]): string[] {
  return [...new Set(names)];
}

/** The lines between two form feeds, which may run over several sheets. */
export type Page = readonly string[];

/** What has no shape and no meaning for the layout. XML cannot hold most of these. */
const STRAY = /[^\P{Control}\t\n\v\f\r\x85]|[\ufeff\ufffe\uffff]/gu;
const LINE_BREAK = /\r{0,2}\n|[\r\v\x85\u2028\u2029]/;
const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}]/u;

/** Text may have a few stray characters, such as the end mark of DOS, and this share beyond. */
const FEW_STRAYS = 2;
const MAX_STRAY_SHARE = 0.05;

const OPENING_LENGTH = 4_096;
/** What may come before the first element: a declaration, other instructions and comments. */
const PROLOGUE = /^(?:\s|<\?[^>]*>|<!--[^]*?-->)*/;
const HTML =
  /^<(?:!doctype\s+html|html|head|body|meta|title|style|link|script|table|div|p|h1)[\s>]/i;
const MHTML = /^(?:[\w-]+:.*\r?\n(?:[ \t].*\r?\n)*)*?content-type:\s*multipart\/related/i;

/** Bytes that are no text can still be valid in an encoding, as a run of zeros is. */
export function isBinary(text: string): boolean {
  const strays = text.length - text.replace(STRAY, '').length;
  return strays > FEW_STRAYS + MAX_STRAY_SHARE * text.length;
}

/** The format, if the text describes a document. Web systems export such as .doc and .xls. */
export function markupOf(text: string): string | undefined {
  const opening = text.slice(0, OPENING_LENGTH).replace(STRAY, '').trimStart();
  const root = opening.replace(PROLOGUE, '');
  if (/^<(?:!doctype\s+)?svg[\s>]/i.test(root)) return 'SVG';
  if (HTML.test(root)) return 'HTML';
  if (/^<\?xml\s|^<[\w:]+\s[^>]*\bxmlns[:=]/.test(opening)) return 'XML';
  if (MHTML.test(opening)) return 'MHTML';
  if (opening.startsWith('%!PS')) return 'PostScript';
  if (opening.startsWith('{\\rtf')) return 'malformed RTF';
  return undefined;
}

/** Without empty pages, or empty lines at the end of one, which the customer would pay for. */
export function pagesOf(text: string): Page[] {
  return text
    .replace(STRAY, '')
    .split('\f')
    .filter((page) => VISIBLE.test(page))
    .map((page) => page.split(LINE_BREAK).map((line) => line.trimEnd()))
    .map((lines) => lines.slice(0, lines.findLastIndex((line) => line !== '') + 1));
}

import { type Document, DOMParser, type Element, onErrorStopParsing } from '@xmldom/xmldom';
import sax from 'sax';
import { Rejected } from '../conversion/rejection.js';
import { DAMAGED } from './refusals.js';
import type { Tag } from './tags.rules.js';

export function parseXml(text: string): Element {
  try {
    const parser = new DOMParser({ onError: onErrorStopParsing });
    return parser.parseFromString(text, 'text/xml').documentElement as Element;
  } catch {
    throw new Rejected(DAMAGED);
  }
}

/**
 * The wanted tags of a part, which may be too large to parse whole. A fault refuses the file, since
 * LibreOffice would stop at it in a sheet or a slide, and print the rest without a word.
 */
export function scanXml(part: string, text: string, wanted: ReadonlySet<string>): Tag[] {
  const tags: Tag[] = [];
  const open: (Tag | undefined)[] = [];
  const parser = sax.parser(true, { position: false });
  parser.onopentag = ({ name: qualified, attributes }: sax.Tag) => {
    const name = qualified.slice(qualified.indexOf(':') + 1);
    const within = open.at(-1);
    const tag = wanted.has(name) ? { part, name, attributes, within } : undefined;
    if (tag) tags.push(tag);
    open.push(tag ?? within);
  };
  parser.onclosetag = () => open.pop();
  parser.onerror = () => {
    throw new Rejected(DAMAGED);
  };
  parser.write(text).close();
  return tags;
}

/** Whatever their prefix, since some programs write one. */
export function elementsIn(parent: Element, name: string): Element[] {
  return Array.from(parent.getElementsByTagNameNS('*', name));
}

export function childOf(parent: Element, name: string): Element | undefined {
  return elementsIn(parent, name).find(({ parentNode }) => parentNode === parent);
}

/** It is added last if it is missing. LibreOffice does not mind the order. */
export function ensureChild(parent: Element, name: string): Element {
  const found = childOf(parent, name);
  if (found) return found;
  const qualified = parent.prefix ? `${parent.prefix}:${name}` : name;
  const child = (parent.ownerDocument as Document).createElementNS(parent.namespaceURI, qualified);
  parent.appendChild(child);
  return child;
}

export function numberOn(element: Element | undefined, name: string, fallback: number): number {
  const value = Number.parseFloat(element?.getAttribute(name) ?? '');
  return Number.isFinite(value) ? value : fallback;
}

export function isSetOn(element: Element | undefined, name: string): boolean {
  return ['1', 'true'].includes(element?.getAttribute(name) ?? '');
}

import { outputOf } from '../conversion/output-of.js';
import type { Workshop } from '../conversion/workshop.js';
import { COVERAGE_FORMAT } from './coverage.rules.js';
import { fontEnvironment } from './font-config.js';

export interface InstalledFont {
  readonly path: string;
  /** In each language that it has a name in. */
  readonly families: readonly string[];
}

export async function listFonts(workshop: Workshop): Promise<InstalledFont[]> {
  const list = await outputOf(workshop, {
    command: 'fc-list',
    args: ['--format', '%{file}\t%{family}\n'],
    env: await fontEnvironment(workshop, 'layout'),
  });
  return Array.from(list.matchAll(/^(.+)\t(.+)$/gm), ([, path = '', families = '']) => ({
    path,
    families: families.split(','),
  }));
}

/** What a `Coverage` is made from: the upright faces, from light to medium. */
export async function listCoverage(workshop: Workshop): Promise<string> {
  return outputOf(workshop, {
    command: 'fc-list',
    args: ['--format', COVERAGE_FORMAT, ':slant=0:weight=[50 100]'],
    env: await fontEnvironment(workshop, 'layout'),
  });
}

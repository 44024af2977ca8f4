import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describeService } from '#libs/service';
import { admin } from '../services/admin/src/index.js';
import { gateway } from '../services/gateway/src/index.js';

// What the manual names must exist, so that a rename in the code cannot leave it wrong.

const root = join(import.meta.dirname, '..');
const read = (file: string) => readFileSync(join(root, file), 'utf8');
const pages = [
  'README.md',
  ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`),
].filter((file) => file.endsWith('.md'));
const proseOf = (page: string) => read(page).replaceAll(/```.*?```/gs, '');
const quotedIn = (page: string) =>
  [...proseOf(page).matchAll(/`([^`]+)`/g)].map(([, text]) => text);

it('links only to headings that exist', () => {
  const anchorsOf = (page: string) =>
    [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replaceAll(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const links = pages.flatMap((page) =>
    [...read(page).matchAll(/]\(([\w./-]*)#([^)]+)\)/g)].map(([, file, anchor]) => ({
      page,
      target: file ? join(dirname(page), file) : page,
      anchor,
    })),
  );

  expect(links).not.toEqual([]);
  expect(links.filter(({ target, anchor }) => !anchorsOf(target).includes(anchor))).toEqual([]);
});

it('names only routes that the two APIs have', async () => {
  const shapeOf = (path: string) => path.replaceAll(/{\w+}/g, '{}');
  const documents = [await describeService(admin), await describeService(gateway)];
  const routes = documents
    .flatMap(({ paths }) => Object.entries(paths))
    .flatMap(([path, methods]) => Object.keys(methods).map((method) => [method, shapeOf(path)]));
  // These are served by other programs, or left out of the gateway's document.
  const elsewhere = /^\/(sandbox|v3|sns|wxa|cgi-bin|v1\/(agent|wechat-pay))\//;
  const named = pages
    .filter((page) => page !== 'docs/sandbox.md')
    .flatMap(quotedIn)
    .flatMap((text) => [...text.matchAll(/^(GET|PUT|POST|DELETE) (\/[\w/{}-]+)(?:\?|$)/g)])
    .filter(([, , path]) => !elsewhere.test(path));
  const exists = ([, method, path]: string[]) =>
    routes.some(([verb, route]) => verb === method.toLowerCase() && route.endsWith(shapeOf(path)));

  expect(named).not.toEqual([]);
  expect(named.filter((route) => !exists(route)).map(([text]) => text)).toEqual([]);
});

it('lists every kind of alert', () => {
  const table = read('services/admin/src/alerts/kinds.rules.ts');
  const kinds = [...table.matchAll(/^ {2}(\w+): \['/gm)].map(([, kind]) => kind);

  expect(kinds).toContain('dead_letter');
  expect(quotedIn('docs/alerts.md')).toEqual(expect.arrayContaining(kinds));
});

// Installs the last commit from its git URL, which builds it from nothing, and runs its demo.
//
//   npm run check:git-install [-- --global]
import { access, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';

const PAGES = ['apps/console/dist/index.html', 'apps/miniapp/dist/h5/index.html'];

const url = `git+${pathToFileURL(join(import.meta.dirname, '..', '..'))}`;
const dir = await mkdtemp(join(tmpdir(), 'scanvend git-'));
const [flags, modules, bin] = process.argv.includes('--global')
  ? [['--global', '--install-links', '--prefix', dir], 'lib/node_modules', 'bin']
  : [[], 'node_modules', 'node_modules/.bin'];

// `npm run` has put the checkout's tools on PATH, and its settings in the environment.
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('npm_'))),
  PATH: process.env.PATH.replaceAll(/[^:]*node_modules[^:]*:/g, ''),
  SCARF_ANALYTICS: 'false',
};
const run = execa({ cwd: dir, env, extendEnv: false, stdio: 'inherit' });

try {
  await writeFile(join(dir, 'package.json'), '{}');
  await run('npm', ['install', '--no-audit', '--prefer-offline', ...flags, url]);
  for (const page of PAGES) await access(join(dir, modules, 'scanvend', page));
  await run(join(dir, bin, 'scanvend'), ['demo']);
} finally {
  await rm(dir, { recursive: true, force: true });
}

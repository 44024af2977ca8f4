// Installs the last commit from its git URL, which builds it from nothing, and runs its demo.
//
//   npm run check:git-install
import { access, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';

const PAGES = ['apps/console/dist/index.html', 'apps/miniapp/dist/h5/index.html'];

const url = `git+${pathToFileURL(join(import.meta.dirname, '..', '..'))}`;
const dir = await mkdtemp(join(tmpdir(), 'scanvend git-'));

// `npm run` has put the checkout's tools on PATH, and its settings in the environment.
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('npm_'))),
  PATH: process.env.PATH.replaceAll(/[^:]*node_modules[^:]*:/g, ''),
  SCARF_ANALYTICS: 'false',
};
const run = execa({ cwd: dir, env, extendEnv: false, stdio: 'inherit' });

try {
  await writeFile(join(dir, 'package.json'), '{}');
  await run('npm', ['install', '--no-audit', '--prefer-offline', url]);
  for (const page of PAGES) await access(join(dir, 'node_modules/scanvend', page));
  await run(join(dir, 'node_modules/.bin/scanvend'), ['demo']);
} finally {
  await rm(dir, { recursive: true, force: true });
}

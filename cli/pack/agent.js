// Makes the store agent's package from the built platform, and prints the tarball's path.
//
//   node cli/pack/agent.js [FOLDER]
import { cp, mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { bundleAgent } from './bundle-agent.js';
import { noticesOf } from './notices.js';

const ROOT = join(import.meta.dirname, '..', '..');

/** The start-up files, and the pages that the agent's messages name. */
const COPIED = ['deploy/edge', 'docs/store-agent.md', 'docs/printer-drivers.md'];

async function fillPackage(dir) {
  const { version, engines } = JSON.parse(await readFile(join(ROOT, 'package.json'), 'utf8'));
  const manifest = {
    name: 'scanvend-agent',
    version,
    description: "Prints a ScanVend store's paid jobs",
    type: 'module',
    engines,
    // The platform's name for it, so that a command from the console or the manual fits both.
    bin: { scanvend: 'dist/main.js' },
    imports: { '#docs/*': './docs/*' },
  };
  await writeFile(join(dir, 'package.json'), `${JSON.stringify(manifest, undefined, 2)}\n`);

  const bundled = await bundleAgent(ROOT, join(dir, 'dist'));
  await writeFile(join(dir, 'NOTICES.txt'), await noticesOf(bundled));
  for (const path of COPIED) await cp(join(ROOT, path), join(dir, path), { recursive: true });
}

// npm runs a script in the package's folder, but a path is meant from where it was typed.
const destination = resolve(process.env.INIT_CWD ?? '.', process.argv[2] ?? '.');
const dir = await mkdtemp(join(tmpdir(), 'scanvend-agent-'));
try {
  await fillPackage(dir);
  await mkdir(destination, { recursive: true });
  const args = ['pack', '--loglevel=error', '--pack-destination', destination];
  const { stdout: name } = await execa('npm', args, { cwd: dir });
  console.log(join(destination, name));
} finally {
  await rm(dir, { recursive: true, force: true });
}

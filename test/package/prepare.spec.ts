import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { tempDir } from '#test/temp';
import { filesOf, ROOT } from './install.js';

// Building the real project from nothing takes minutes: `npm run check:git-install` does that.
const BUILD = `
import fs from 'node:fs';
fs.mkdirSync('dist', { recursive: true });
fs.writeFileSync('dist/built.js', '');
`;

const npm = (cwd: string, ...args: string[]) =>
  execa('npm', [...args, '--offline', '--cache', tempDir('cache')], {
    cwd,
    all: true,
    reject: false,
  });

/** A repository with the real `prepare` script, around a build that takes no time. */
async function makeRepository() {
  const dir = tempDir('repository');
  const { scripts, files } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const about = { name: 'scanvend', version: '1.0.0', type: 'module', files };
  const manifest = { ...about, scripts: { prepare: scripts.prepare } };
  for (const path of ['cli/pack', 'cli/setup', '.gitignore']) {
    cpSync(join(ROOT, path), join(dir, path), { recursive: true });
  }
  writeFileSync(join(dir, 'package.json'), JSON.stringify(manifest));
  writeFileSync(join(dir, 'package-lock.json'), '{"lockfileVersion": 3, "packages": {}}');
  writeFileSync(join(dir, 'cli/bootstrap.js'), BUILD);

  const git = execa({ cwd: dir });
  await git`git init`;
  await git`git add .`;
  await git`git -c user.name=test -c user.email=test@example.com commit --no-gpg-sign -m Start`;
  return dir;
}

it('builds for npm pack, but not for npm ci', async () => {
  const dir = await makeRepository();

  expect((await npm(dir, 'ci')).exitCode).toBe(0);
  expect(existsSync(join(dir, 'dist'))).toBe(false);

  await npm(dir, 'pack');
  expect(await filesOf(join(dir, 'scanvend-1.0.0.tgz'))).toContain('dist/built.js');
});

it('builds for an install from git', async () => {
  const project = tempDir('project');
  writeFileSync(join(project, 'package.json'), '{}');

  await npm(project, 'install', `git+file://${await makeRepository()}`);

  expect(existsSync(join(project, 'node_modules/scanvend/dist/built.js'))).toBe(true);
});

it('never lets a global install from git succeed with nothing installed', async () => {
  const url = `git+file://${await makeRepository()}`;
  const prefix = tempDir('prefix');
  const install = (from: string) => npm(prefix, 'install', '--global', '--prefix', prefix, from);
  const isInstalled = () => existsSync(join(prefix, 'lib/node_modules/scanvend/dist/built.js'));

  // A later npm may get it right.
  const { exitCode, all } = await install(url);
  expect(exitCode === 0 ? isInstalled() : all.includes('Run "npm pack URL"')).toBe(true);

  await npm(prefix, 'pack', url);
  await install('./scanvend-1.0.0.tgz');
  expect(isInstalled()).toBe(true);
});

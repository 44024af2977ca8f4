import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withLock } from './lock.js';
import { run, say } from './run.js';

/** An npm that has started this one hands down its flags, which were not meant for these commands. */
const OWN_NPM_ENV = {
  npm_config_allow_scripts: undefined,
  npm_config_dry_run: undefined,
  npm_config_global: undefined,
  npm_config_location: undefined,
  npm_config_package_lock: undefined,
  // With this, `npm ci` would run the `prepare` script in earnest, and wait for its own lock.
  npm_package_resolved: undefined,
};

export function isReady(project) {
  return isInstalled(project) && isBuilt(project);
}

/** Installs and builds as far as needed, and calls `onInstalled` between the two. */
export async function prepare(project, onInstalled) {
  const { dir, installing, installFlags } = project;
  await withLock(dir, async () => {
    if (!isInstalled(project)) {
      await npm(installing, dir, ['ci', '--include=dev', '--loglevel=error', ...installFlags]);
    }
    onInstalled?.();
    if (!isBuilt(project)) await build(project);
  });
}

async function build(project) {
  const { dir, building, script, buildEnv, stamp } = project;
  // Hashed first, so that a file edited during the build is built next time.
  const hash = stamp && hashSources(project);
  if (stamp) rmSync(join(dir, stamp), { force: true });
  await npm(building, dir, ['run', '--silent', script], buildEnv);
  if (stamp) writeFileSync(join(dir, stamp), hash);
}

async function npm(doing, cwd, args, env) {
  say(doing);
  const start = Date.now();
  const title = `\`npm ${args.join(' ')}\`${cwd === '.' ? '' : ` in ${cwd}`}`;
  await run('npm', args, { title, cwd, env: { ...OWN_NPM_ENV, ...env } });
  console.error(`✔ Finished ${doing} [${Math.round((Date.now() - start) / 1_000)}s]`);
}

// npm lists what it installed as its last step, so an interrupted install does not pass.
function isInstalled({ dir }) {
  const packagesIn = (file) => JSON.parse(readFileSync(join(dir, file), 'utf8')).packages;
  if (!existsSync(join(dir, 'node_modules/.package-lock.json'))) return false;
  const installed = packagesIn('node_modules/.package-lock.json');
  const locked = packagesIn('package-lock.json');
  return Object.keys({ ...locked, ...installed }).every((path) =>
    path in installed
      ? installed[path].version === locked[path]?.version
      : path === '' || locked[path].optional,
  );
}

function isBuilt(project) {
  const { dir, stamp, outputs } = project;
  return (
    stamp !== undefined &&
    [stamp, ...outputs].every((path) => existsSync(join(dir, path))) &&
    readFileSync(join(dir, stamp), 'utf8') === hashSources(project)
  );
}

function hashSources({ dir, sources, notBuilt }) {
  const filesIn = (parent, names) =>
    names
      .filter((name) => !notBuilt.test(name))
      .map((name) => join(parent, name))
      .filter((path) => existsSync(path))
      .flatMap((path) => (statSync(path).isDirectory() ? filesIn(path, readdirSync(path)) : path));

  const hash = createHash('sha256');
  for (const file of filesIn(dir, sources()).sort()) {
    hash.update(`\0${file}\0`).update(readFileSync(file));
  }
  return hash.digest('hex');
}

// Gets a fresh or changed clone ready to run. It comes before `npm ci`, so it can use only Node.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const SOURCE_DIRS = ['cli', 'libs', 'proto', 'sandbox', 'services'];
const BUILD_SETTINGS = /^(package(-lock)?\.json|tsconfig.*\.json|nest-cli\.json|buf.*\.yaml)$/;
const NOT_BUILT = /^\.|^(node_modules|test|gen)$|\.spec\.ts$|\.md$/;
const GENERATED_DIR = 'libs/contracts/src/gen';
const BUILD_STAMP = 'dist/.sources-hash';
const LOCK_FILE = '.bootstrap.lock';
const LOCK_TIMEOUT_MS = 20 * 60_000;

const say = (message) => console.error(`ScanVend: ${message}`);
const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

function checkNode() {
  const wanted = readJson('package.json').engines.node;
  const [major, minor] = process.versions.node.split('.').map(Number);
  const fits = [...wanted.matchAll(/(\^|>=)(\d+)\.(\d+)/g)].some(([, sign, first, second]) =>
    major === Number(first) ? minor >= Number(second) : sign === '>=' && major > Number(first),
  );
  if (!fits) throw new Error(`Node ${wanted} is needed, and this is ${process.versions.node}`);
}

// npm lists what it installed as its last step, so an interrupted install does not pass.
function isInstalled() {
  if (!existsSync('node_modules/.package-lock.json')) return false;
  const installed = readJson('node_modules/.package-lock.json').packages;
  const locked = readJson('package-lock.json').packages;
  return Object.keys({ ...locked, ...installed }).every((path) =>
    path in installed
      ? installed[path].version === locked[path]?.version
      : path === '' || locked[path].optional,
  );
}

function sourceFiles(dir) {
  return readdirSync(dir, { withFileTypes: true })
    .filter(({ name }) => !NOT_BUILT.test(name))
    .flatMap((entry) =>
      entry.isDirectory() ? sourceFiles(join(dir, entry.name)) : join(dir, entry.name),
    );
}

function hashSources() {
  const files = [
    ...readdirSync('.').filter((name) => BUILD_SETTINGS.test(name)),
    ...SOURCE_DIRS.filter(existsSync).flatMap(sourceFiles),
  ];
  const hash = createHash('sha256');
  for (const file of files.sort()) hash.update(`\0${file}\0`).update(readFileSync(file));
  return hash.digest('hex');
}

function isBuilt() {
  return (
    existsSync(GENERATED_DIR) &&
    existsSync(BUILD_STAMP) &&
    readFileSync(BUILD_STAMP, 'utf8') === hashSources()
  );
}

function npm(...args) {
  const { status, error } = spawnSync('npm', args, { stdio: ['ignore', 'inherit', 'inherit'] });
  if (status !== 0) {
    throw new Error(`\`npm ${args.join(' ')}\` failed${error ? `: ${error.message}` : ''}`);
  }
}

function lockIsAbandoned() {
  try {
    if (Date.now() - statSync(LOCK_FILE).mtimeMs > LOCK_TIMEOUT_MS) return true;
    const pid = Number(readFileSync(LOCK_FILE, 'utf8'));
    if (pid > 0) process.kill(pid, 0); // Signal 0 only asks whether the process exists.
    return pid === process.pid;
  } catch (error) {
    return error.code === 'ESRCH';
  }
}

// Two commands started together would otherwise delete each other's node_modules and dist.
async function takeLock() {
  for (let tries = 0; ; tries++) {
    if (lockIsAbandoned()) rmSync(LOCK_FILE, { force: true });
    try {
      return writeFileSync(LOCK_FILE, String(process.pid), { flag: 'wx' });
    } catch (error) {
      if (error.code !== 'EEXIST') throw error;
    }
    if (tries === 0) say(`waiting for another command that is setting up (see ${LOCK_FILE})`);
    await sleep(200);
  }
}

async function bootstrap() {
  process.chdir(join(dirname(fileURLToPath(import.meta.url)), '..'));
  checkNode();
  if (isInstalled() && isBuilt()) return;

  await takeLock();
  try {
    if (!isInstalled()) {
      say('installing npm packages');
      npm('ci', '--include=dev', '--loglevel=error');
    }
    if (!isBuilt()) {
      say('building');
      // Hashed first, so that a file edited during the build is built next time.
      const hash = hashSources();
      rmSync(BUILD_STAMP, { force: true });
      npm('run', '--silent', 'build');
      writeFileSync(BUILD_STAMP, hash);
    }
  } finally {
    rmSync(LOCK_FILE, { force: true });
  }
}

bootstrap().catch((error) => {
  say(error.message);
  process.exitCode = 1;
});

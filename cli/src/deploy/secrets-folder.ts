import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { parseEnv } from 'node:util';
import { messageOf } from '#libs/runtime';

const PRIVATE_DIR = { recursive: true, mode: 0o700 };
/** Compose mounts these one by one, with their modes, for programs that run as other users. */
const MOUNTED = /\.(creds|conf|json|crt|key)$/;

/** A setting, and the env file that holds it. */
export type Place = readonly [file: string, name: string];

/** A folder of private files, none of which changes until all are ready. */
export class SecretsFolder {
  private readonly changes = new Map<string, string>();

  private constructor(readonly dir: string) {}

  static async edit(dir: string, work: (folder: SecretsFolder) => Promise<void>): Promise<void> {
    const madeDir = mkdirSync(dir, PRIVATE_DIR);
    if (readdirSync(dir).length === 0) chmodSync(dir, PRIVATE_DIR.mode);
    // It is also the lock: two runs at once would each write half of a different set.
    const staging = join(dir, '.unfinished');
    if (!mkdirSync(staging, PRIVATE_DIR)) {
      throw new Error(`Another run is writing to ${dir}. If none is, remove ${staging}.`);
    }
    try {
      const folder = new SecretsFolder(dir);
      await work(folder);
      folder.commit(staging);
    } catch (error) {
      if (madeDir) rmSync(madeDir, { recursive: true });
      throw error;
    } finally {
      rmSync(staging, { recursive: true, force: true });
    }
  }

  read(file: string): string | undefined {
    const path = join(this.dir, file);
    try {
      return this.changes.get(file) ?? (existsSync(path) ? readFileSync(path, 'utf8') : undefined);
    } catch (cause) {
      throw new Error(`${path} cannot be read: ${messageOf(cause)}`, { cause });
    }
  }

  write(file: string, content: string): void {
    if (this.read(file) !== content) this.changes.set(file, content);
  }

  /** The one value that the places share. Those that lack it get it, from `make` if all do. */
  keepSetting(places: readonly Place[], make: () => string): string {
    const held = new Set(places.map((place) => this.setting(place)).filter(Boolean));
    if (held.size > 1) {
      const where = places.map(([file, name]) => `${name} in ${file}`).join(' and ');
      throw new Error(`${where} must be the same. Correct or delete the wrong one.`);
    }
    const [value = make()] = held;
    for (const place of places) this.putSetting(place, value);
    return value;
  }

  setting([file, name]: Place): string | undefined {
    const value = parseEnv(this.read(file) ?? '')[name];
    return value === '' ? undefined : value;
  }

  /** Other lines of the file stay as its owner wrote them. */
  putSetting([file, name]: Place, value: string): void {
    if (this.setting([file, name]) === value) return;
    const others = (this.read(file) ?? '')
      .split('\n')
      .filter((line) => line !== '' && !line.startsWith(`${name}=`));
    this.write(file, [...others, `${name}=${value}`, ''].join('\n'));
  }

  /** In the order of writing, so that a run that is killed here is completed by the next. */
  private commit(staging: string): void {
    const isClosed = (statSync(this.dir).mode & 0o077) === 0;
    const files = [...this.changes].map(([file, content], index) => {
      const [staged, target] = [join(staging, String(index)), join(this.dir, file)];
      writeFileSync(staged, content, { mode: 0o600, flush: true });
      if (isClosed && MOUNTED.test(file)) chmodSync(staged, 0o644);
      return { staged, target };
    });
    for (const { target } of files) mkdirSync(dirname(target), PRIVATE_DIR);
    for (const { staged, target } of files) renameSync(staged, target);
  }
}

import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { tempDir } from '#test/temp';
import type { Image } from './local-pods.js';
import { ROOT } from './overlay.js';

const DOCKERFILE = readFileSync(join(ROOT, 'deploy', 'Dockerfile'), 'utf8');

/** The arguments of each instruction of one kind in a stage. */
function instructions(stage: string, kind: string): string[] {
  const stages = DOCKERFILE.replaceAll('\\\n', '').split(/^FROM /m);
  const text = stages.find((candidate) => candidate.split('\n')[0]!.endsWith(` AS ${stage}`));
  const found = [...(text ?? '').matchAll(new RegExp(`^${kind} (.*)`, 'gm'))];
  if (found.length === 0) throw new Error(`The Dockerfile's stage ${stage} has no ${kind}`);
  return found.map(([, args]) => args!);
}

/** The images' /app, made by the Dockerfile's own lines, with this checkout as its build stage. */
export async function installForProduction(): Promise<Image> {
  const dir = tempDir('image');
  const [app, bin] = [join(dir, 'app'), join(dir, 'bin')];
  for (const folder of [app, bin]) mkdirSync(folder);

  const inputs = instructions('packages', 'COPY').flatMap((line) => line.split(' ').slice(0, -1));
  for (const file of inputs) cpSync(join(ROOT, file), join(app, file));
  // The checkout's own install has filled npm's cache.
  const env = { npm_config_prefer_offline: 'true', npm_config_audit: 'false' };
  for (const line of instructions('packages', 'RUN')) {
    await execa('sh', ['-c', line], { cwd: app, env, stdin: 'ignore' });
  }

  for (const line of instructions('app', 'COPY')) {
    const [from, source, target] = line.split(' ') as [string, string, string];
    if (from === '--from=packages') continue;
    cpSync(source.replace('/app', ROOT), join(dir, target), { recursive: true });
  }

  const [, script] = /printf '(.*)' > \S+\/scanvend/.exec(instructions('service', 'RUN').join())!;
  const text = script!.replaceAll('\\n', '\n').replace('/app', app);
  writeFileSync(join(bin, 'scanvend'), text, { mode: 0o755 });
  return { cwd: app, bin };
}

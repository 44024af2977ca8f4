import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { awkwardDir } from './fixtures.js';

// Stands in for the project's build, and needs its one development package as the real one does.
const BUILD = `
import 'tool';
import fs from 'node:fs';
if (fs.existsSync('libs/broken.ts')) process.exit(1);
for (const dir of ['dist', 'libs/contracts/src/gen']) fs.mkdirSync(dir, { recursive: true });
`;

/** A small project around the real bootstrap.js, which the real npm installs without a network. */
function makeClone(node = '>=20.0.0') {
  const root = awkwardDir();
  const write = (file: string, content: string | object) => {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    const text = typeof content === 'string' ? content : JSON.stringify(content);
    writeFileSync(join(root, file), text);
  };
  const devDependencies = { tool: 'file:tool' };
  const lockTool = (version: string) => {
    write('tool/package.json', { name: 'tool', version, main: 'index.js' });
    write('package-lock.json', {
      lockfileVersion: 3,
      packages: {
        '': { devDependencies },
        'node_modules/tool': { resolved: 'tool', link: true },
        tool: { version, dev: true },
      },
    });
  };
  const scripts = { build: 'node build.js' };
  write('package.json', { type: 'module', engines: { node }, scripts, devDependencies });
  write('.npmrc', 'offline=true\naudit=false\nupdate-notifier=false\ncache=.cache');
  write('build.js', BUILD);
  write('tool/index.js', '');
  write('libs/a.ts', 'one');
  lockTool('1.0.0');
  cpSync(join(import.meta.dirname, '../bootstrap.js'), join(root, 'cli/bootstrap.js'));

  const bootstrap = async () => {
    const { stderr, exitCode } = await execa(process.execPath, [join(root, 'cli/bootstrap.js')], {
      env: { PATH: process.env.PATH, HOME: root, NODE_ENV: 'production' },
      extendEnv: false,
      reject: false,
    });
    return { exitCode, said: [...stderr.matchAll(/^ScanVend: (.*)/gm)].map(([, line]) => line) };
  };
  return { root, write, lockTool, bootstrap };
}

const succeeded = (...said: string[]) => ({ exitCode: 0, said });

describe('bootstrap', () => {
  it('installs and builds a fresh clone, and afterwards does only what a change calls for', async () => {
    const { root, write, lockTool, bootstrap } = makeClone();
    expect(await bootstrap()).toEqual(succeeded('installing npm packages', 'building'));

    write('libs/a.ts', readFileSync(join(root, 'libs/a.ts'), 'utf8'));
    write('libs/a.spec.ts', 'a test');
    expect(await bootstrap()).toEqual(succeeded());

    write('libs/a.ts', 'two');
    expect(await bootstrap()).toEqual(succeeded('building'));

    lockTool('2.0.0');
    expect(await bootstrap()).toEqual(succeeded('installing npm packages', 'building'));
  });

  it('fails with a failed build, and builds again next time', async () => {
    const { root, write, bootstrap } = makeClone();
    await bootstrap();
    write('libs/broken.ts', '');
    expect(await bootstrap()).toEqual({
      exitCode: 1,
      said: ['building', '`npm run --silent build` failed'],
    });

    rmSync(join(root, 'libs/broken.ts'));
    expect(await bootstrap()).toEqual(succeeded('building'));
  });

  it('builds once for two commands started together', async () => {
    const { root, bootstrap } = makeClone();
    const runs = await Promise.all([bootstrap(), bootstrap()]);

    expect(runs.map(({ exitCode }) => exitCode)).toEqual([0, 0]);
    expect(runs.flatMap(({ said }) => said).filter((line) => line === 'building')).toHaveLength(1);
    expect(existsSync(join(root, '.bootstrap.lock'))).toBe(false);
  });

  it('names the Node versions that it needs', async () => {
    const { exitCode, said } = await makeClone('^18.1.0 || >=99.0.0').bootstrap();

    expect(exitCode).toBe(1);
    expect(said).toEqual([expect.stringContaining('Node ^18.1.0 || >=99.0.0 is needed')]);
  });
});

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { REQUIREMENTS } from '../../cli/src/system/requirements.js';
import { ROOT } from './compose-project.js';
import type { Project } from './compose-project.js';

// Nothing here builds an image. These hold the Dockerfile to what the rest of the project says.

const read = (file: string) => readFileSync(join(ROOT, file), 'utf8');
const { services } = parse(read('docker-compose.yml'), { merge: true }) as Project;
const stages = new Map(
  read('deploy/Dockerfile')
    .replaceAll(/^#.*\n|\\\n/gm, '')
    .split(/^(?=FROM )/m)
    .map((text) => [/ AS (\w+)/.exec(text)?.[1], text]),
);
const packagesOf = (stage: string) =>
  /--no-install-recommends([^&]+)/.exec(stages.get(stage)!)![1]!.trim().split(/\s+/);

const targets = Object.values(services).flatMap(({ build }) => build?.target ?? []);

test.each(targets)('the %s image ends as a user who is not root, set for production', (target) => {
  expect(stages.get(target)).toMatch(
    /^ENV NODE_ENV=production\nUSER 1000:1000\nCMD .*\s*$(?![^])/m,
  );
});

test('every program that it names is built', () => {
  const programs = read('deploy/Dockerfile').match(/\bdist\/[\w/-]+\.js/g)!;
  expect(programs.filter((program) => !existsSync(join(ROOT, program)))).toEqual([]);
});

test('the document image has all that the local stack installs for converting, and it alone', () => {
  const converting = REQUIREMENTS.filter(({ title }) =>
    /LibreOffice|font|Poppler|Bubblewrap/.test(title),
  ).map(({ apt }) => apt[0]);

  expect(packagesOf('document').sort()).toEqual([...converting, 'fontconfig'].sort());
  expect([...packagesOf('service'), ...packagesOf('sandbox')].join()).not.toMatch(/office|fonts/);
});

test("its PostgreSQL client and its NATS are of the servers' versions", () => {
  const major = /:(\d+)/.exec(services.postgres!.image)![1];
  expect(packagesOf('service')).toEqual([`postgresql-client-${major}`]);
  expect(stages.get('sandbox')).toContain(`--from=${services.nats!.image} `);
});

test('the build is given only listed paths, and none that holds settings or secrets', () => {
  const [first, ...rest] = read('.dockerignore').match(/^[^#\n].*/gm)!;
  const admitted = rest.filter((line) => line.startsWith('!'));
  expect(first).toBe('*');
  expect(admitted.filter((line) => /^!(\*|deploy|backups|\.env|\.local|\.git)/.test(line))).toEqual(
    [],
  );
});

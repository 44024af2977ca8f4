import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { DEFINITIONS } from '../../cli/src/deploy/definitions.js';
import { EdgeAgentSettings } from '../../services/edge-agent/src/config.js';
import { ROOT } from './compose-project.js';

// class-transformer has no public way to list what a class reads.
const { defaultMetadataStorage } = createRequire(import.meta.url)(
  'class-transformer/cjs/storage.js',
) as {
  defaultMetadataStorage: {
    getExposedMetadatas(type: object): { propertyName: string; options: { name: string } }[];
  };
};

const read = (file: string) => readFileSync(join(ROOT, file), 'utf8');
const listed = [...read('.env.example').matchAll(/^#?([A-Z]\w+)=(.*)$/gm)].map(
  ([, name, value]) => `${name}=${value}`,
);

test('.env.example lists each setting once, with its default, and nothing else', () => {
  const given = { NODE_ENV: 'production', ...parseEnv(read('deploy/compose/services.env')) };
  const types = [...Object.values(DEFINITIONS).map(({ settings }) => settings), EdgeAgentSettings];
  const ofServices = types.flatMap((type) => {
    const defaults = new type() as unknown as Record<string, string | number | undefined>;
    return defaultMetadataStorage.getExposedMetadatas(type).map(({ propertyName, options }) => {
      const value = (given as Record<string, string>)[options.name] ?? defaults[propertyName];
      return `${options.name}=${String(value ?? '').replace(tmpdir(), '/tmp')}`;
    });
  });
  const ofCompose = [...read('docker-compose.yml').matchAll(/\${(\w+):-([^}]+)}/g)].map(
    ([, name, value]) => `${name}=${value}`,
  );
  const hosts = ['API_HOST=api.example.com', 'CONSOLE_HOST=console.example.com'];

  expect(listed.sort()).toEqual([...new Set([...ofServices, ...ofCompose, ...hosts])].sort());
});

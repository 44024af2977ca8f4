import { appendFileSync, copyFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { CENTRAL_SERVICES } from '#libs/contracts';
import { loadSettings } from '#libs/runtime';
import type { ServiceSettings } from '#libs/runtime';
import { DEFINITIONS } from '../../cli/src/deploy/definitions.js';
import { SandboxSettings } from '../../cli/src/deploy/sandbox/settings.js';
import { writeSecrets } from '../../cli/src/deploy/write-secrets.js';
import { RECONCILE_TIMEOUT } from '../../services/admin/src/reconciliation/reconciliations.controller.js';
import { copyComposeFiles, filesOf, resolveProject, SANDBOX_FLAGS } from './compose-project.js';
import type { Project } from './compose-project.js';

const dir = copyComposeFiles();
let production: Project;

function writeSettings(extra = '') {
  copyFileSync(join(dir, '.env.example'), join(dir, '.env'));
  appendFileSync(join(dir, '.env'), extra);
}

/** As the container would have it, but with the host's paths of its files. */
function environmentOf(project: Project, name: string) {
  const container = project.services[name]!;
  const onHost = new Map(filesOf(project, container).map(([source, target]) => [target, source]));
  const given = Object.entries(container.environment!);
  // The images set NODE_ENV.
  return {
    NODE_ENV: 'production',
    ...Object.fromEntries(given.map(([key, value]) => [key, onHost.get(value) ?? value])),
  };
}

const published = ({ services }: Project) =>
  Object.entries(services).flatMap(([name, { ports = [] }]) =>
    ports.map((port) => `${name} ${port.host_ip}:${port.published}`),
  );

beforeAll(async () => {
  await writeSecrets(join(dir, 'deploy/secrets'));
  writeSettings();
  production = await resolveProject(dir, ['--profile', 'tools']);
});

test.each(CENTRAL_SERVICES)(
  '%s starts its own program, with settings that pass in production',
  (name) => {
    const { command, stop_grace_period: grace } = production.services[name]!;
    const type: new () => ServiceSettings = DEFINITIONS[name].settings;
    const settings = loadSettings(type, environmentOf(production, name));

    expect(command?.at(-1)).toBe(`dist/services/${name}/src/main.js`);
    expect(settings.natsCredsFile).toBe(join(dir, `deploy/secrets/${name}.creds`));
    const [, minutes = 0, seconds] = /^(?:(\d+)m)?(\d+)s$/.exec(grace!)!;
    expect((Number(minutes) * 60 + Number(seconds)) * 1_000).toBeGreaterThan(
      settings.stopTimeoutMs,
    );
  },
);

test('every mounted file exists, and every server is pinned and has a health check', () => {
  const containers = Object.entries(production.services);
  const files = containers.flatMap(([, container]) => filesOf(production, container));
  expect(files.filter(([source]) => !existsSync(source))).toEqual([]);

  const unpinned = containers.filter(([, { image }]) => !/^scanvend|:\d+\.\d+/.test(image));
  expect(unpinned).toEqual([]);
  const unchecked = containers.filter(([, { healthcheck }]) => !healthcheck);
  expect(unchecked.map(([name]) => name)).toEqual(['migrate', 'scanvend']);
});

test("only the database and the two tools hold its administrator's password", () => {
  const password = production.services.postgres!.environment!.POSTGRES_PASSWORD!;
  const holders = Object.entries(production.services).filter(([, container]) =>
    JSON.stringify(container).includes(password),
  );
  expect(holders.map(([name]) => name)).toEqual(['migrate', 'postgres', 'scanvend']);
});

// NATS 2.9 refuses this line, so the sale's spec has to leave it out.
test('NATS writes each message to disk before it acknowledges it', () => {
  const configuration = readFileSync(join(dir, 'deploy/compose/nats.conf'), 'utf8');
  expect(configuration).toMatch(/^jetstream {[^}]*^ +sync_interval: always$/m);
});

test("the proxy outwaits the staff's longest request", () => {
  const config = readFileSync(join(dir, 'deploy/compose/haproxy.cfg'), 'utf8');
  const minutes = /^backend admin\n(?: .*\n)*? +timeout server (\d+)m$/m.exec(config)?.[1];
  expect(Number(minutes) * 60_000).toBeGreaterThan(RECONCILE_TIMEOUT.timeoutMs);
});

test('only the proxy is published, on loopback until .env says otherwise', async () => {
  expect(published(production)).toEqual(['proxy 127.0.0.1:443', 'proxy 127.0.0.1:8883']);

  writeSettings('PUBLISH_ON=0.0.0.0\nHTTPS_PORT=444\nS3_BUCKET=ours\nSESSION_KEY=shared\n');
  const changed = await resolveProject(dir);
  expect(published(changed)).toEqual(['proxy 0.0.0.0:444', 'proxy 0.0.0.0:8883']);
  expect(changed.services.gateway!.environment).toMatchObject({
    PUBLIC_URL: 'https://api.example.com:444',
    S3_BUCKET: 'ours',
    SESSION_KEY: production.services.gateway!.environment!.SESSION_KEY,
  });
});

test('a missing host is named', async () => {
  writeSettings('API_HOST=\n');
  await expect(resolveProject(dir)).rejects.toThrow(/API_HOST.*Name it in .env/);
});

test("the sandbox takes nothing from a real platform's folder, and will not join one", async () => {
  writeSettings('PUBLISH_ON=0.0.0.0\nLOG_LEVEL=debug\n');
  await writeSecrets(join(dir, 'deploy/secrets/sandbox'));
  const sandbox = await resolveProject(dir, SANDBOX_FLAGS);

  expect(published(sandbox).filter((port) => !port.includes(' 127.0.0.1:'))).toEqual([]);
  expect(sandbox.volumes.postgres).not.toEqual(production.volumes.postgres);
  const { DATABASE_URL, LOG_LEVEL } = sandbox.services.order!.environment!;
  expect(DATABASE_URL).not.toBe(production.services.order!.environment!.DATABASE_URL);
  expect(LOG_LEVEL).toBeUndefined();
  expect(SandboxSettings.safeParse(environmentOf(sandbox, 'sandbox')).error).toBeUndefined();

  const mixed = await resolveProject(dir, ['--profile', 'sandbox']);
  expect(() => SandboxSettings.parse(environmentOf(mixed, 'sandbox'))).toThrow(
    /does not join a production platform/,
  );
});

test("the scrape job names every service's metrics port", () => {
  const file = join(import.meta.dirname, '../../deploy/compose/prometheus.yml');
  const [job] = parse(readFileSync(file, 'utf8')).scrape_configs;

  expect(job.static_configs[0].targets.toSorted()).toEqual(
    CENTRAL_SERVICES.toSorted().map(
      (name) => `${name}:${production.services[name]!.environment!.METRICS_PORT}`,
    ),
  );
});

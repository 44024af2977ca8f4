import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CENTRAL_SERVICES } from '#libs/contracts';
import { findTool } from '#test/conda';
import { freePort } from '#test/ports';
import { migrate } from '../../cli/src/deploy/migrate.js';
import { acceptsConnections } from '../../cli/src/processes/ports.js';
import type { Supervisor } from '../../cli/src/processes/supervisor.js';
import { withClient } from '../../cli/src/servers/postgres-roles.js';
import { startPostgres } from '../../cli/src/servers/postgres.js';
import {
  findCopies,
  findDynamicSecurityPlugin,
  findProgram,
} from '../../cli/src/system/programs.js';
import type { ComposeHost } from './compose-host.js';
import { ROOT } from './compose-project.js';

const PATIENT = { readyTimeoutMs: 180_000 };
const NODE = { command: process.execPath, cwd: ROOT };

/** Starts the sandbox profile with this computer's programs, and the services in one process. */
export async function startContainers(supervisor: Supervisor, host: ComposeHost): Promise<void> {
  const isHealthy = async (name: string) => (await fetch(host.healthUrl(name))).ok;
  const start = (name: string, command: string, args: string[]) =>
    supervisor.start({
      ...{ name, command, args, env: host.environment(name), cwd: host.path(name, '.') },
      ...{ ready: () => isHealthy(name), stopSignal: 'SIGKILL', ...PATIENT },
    });

  host.edit('nats', '/etc/nats/nats.conf', (text) => text.replace('sync_interval: always', ''));
  await Promise.all([
    start('seaweedfs', findTool('weed'), await seaweedArguments(host)),
    start('nats', findProgram('nats-server'), host.command('nats').slice(1)),
    start('proxy', findCopies('haproxy')[0] ?? 'haproxy', [
      ...['-db', '-f', host.path('proxy', '/usr/local/etc/haproxy/haproxy.cfg')],
    ]),
    startMosquitto(supervisor, host),
    startDatabase(supervisor, host),
  ]);

  const environments = CENTRAL_SERVICES.map((name) => [name, host.environment(name)]);
  const env = {
    FLEET_ENVIRONMENTS: JSON.stringify(Object.fromEntries(environments)),
    SCRATCH_DIR: host.path('document', '/tmp'),
  };
  await supervisor.start({
    ...{ ...NODE, name: 'services', args: ['dist/cli/src/stack/fleet.js'], env },
    ready: async () => (await Promise.all(CENTRAL_SERVICES.map(isHealthy))).every(Boolean),
    ...PATIENT,
  });
  await supervisor.start({
    ...{ ...NODE, name: 'sandbox', args: host.command('sandbox').slice(1) },
    env: host.environment('sandbox'),
    ready: () => existsSync(host.path('sandbox', '/data/stack.json')),
    ...PATIENT,
  });
}

async function startDatabase(supervisor: Supervisor, host: ComposeHost): Promise<void> {
  const options = { dir: join(host.dir, 'postgres'), port: host.port('postgres', 5432) };
  const { adminUrl } = await startPostgres(supervisor, { ...options, durable: false });
  // The image gives its superuser this password.
  const { POSTGRES_USER, POSTGRES_PASSWORD } = host.environment('postgres');
  await withClient(adminUrl, (client) =>
    client.query(`ALTER ROLE ${POSTGRES_USER} PASSWORD '${POSTGRES_PASSWORD}'`),
  );
  await migrate(
    host.environment('migrate'),
    { rolesOnly: false, waitSeconds: 60 },
    () => undefined,
  );
}

function startMosquitto(supervisor: Supervisor, host: ComposeHost): Promise<void> {
  const port = host.port('mosquitto', 1883);
  host.edit('mosquitto', '/mosquitto/config/mosquitto.conf', (text) =>
    `${text}user root\n`
      .replace('listener 1883 0.0.0.0', `listener ${port} 127.0.0.1`)
      .replace('/usr/lib/mosquitto_dynamic_security.so', findDynamicSecurityPlugin()!),
  );
  const [command = '', ...args] = host.command('mosquitto');
  const env = { PATH: `${dirname(findProgram('mosquitto'))}:${process.env.PATH}` };
  return supervisor.start({
    name: 'mosquitto',
    command,
    args,
    env,
    ready: () => acceptsConnections(port),
  });
}

async function seaweedArguments(host: ComposeHost): Promise<string[]> {
  const args = host
    .command('seaweedfs')
    .map((word) =>
      word
        .replace('=0.0.0.0', '=127.0.0.1')
        .replace('-s3.port=8333', `-s3.port=${host.port('seaweedfs', 8333)}`),
    );
  for (const part of ['master', 'volume', 'filer']) args.push(`-${part}.port=${await freePort()}`);
  for (const part of ['master', 'volume', 'filer', 's3']) {
    args.push(`-${part}.port.grpc=${host.port('seaweedfs', part)}`);
  }
  const sockets = ['-filer.localSocket=filer.sock', '-s3.localSocket=s3.sock'];
  return [...args, ...sockets, '-dir=data', '-volume.minFreeSpace=100MiB'];
}

/** No option moves these. */
export function seaweedSockets(host: ComposeHost): string[] {
  return ['master', 'volume', 'filer', 's3'].map(
    (part) => `/tmp/seaweedfs-${part}-grpc-${host.port('seaweedfs', part)}.sock`,
  );
}

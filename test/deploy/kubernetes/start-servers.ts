import { dirname, join } from 'node:path';
import { findTool } from '#test/conda';
import { freePort } from '#test/ports';
import { ensureDatabase, withClient } from '../../../cli/src/servers/postgres-roles.js';
import { startPostgres } from '../../../cli/src/servers/postgres.js';
import { findDynamicSecurityPlugin, findProgram } from '../../../cli/src/system/programs.js';
import type { LocalPods } from './local-pods.js';

/** The four servers, from this computer's programs. */
export async function startServers(pods: LocalPods): Promise<void> {
  await Promise.all([
    startSeaweedfs(pods),
    startDatabase(pods),
    startMosquitto(pods),
    ...[0, 1, 2].map((ordinal) => startNats(pods, ordinal)),
  ]);
}

const imageOf = (pods: LocalPods, program: string) => ({ cwd: pods.dir, bin: dirname(program) });

async function startNats(pods: LocalPods, ordinal: number): Promise<void> {
  const leafPort = await freePort();
  // NATS 2.9 does not know sync_interval.
  const editFile = (text: string) =>
    text.replace('sync_interval: always', '').replace(':7422"', `:${leafPort}"`);
  await pods.start('nats', imageOf(pods, findProgram('nats-server')), { editFile }, ordinal);
}

async function startMosquitto(pods: LocalPods): Promise<void> {
  // Started by root, it would become a user that cannot read the pod's folder.
  const editFile = (text: string) =>
    `user root\n${text.replace(/^plugin .*/m, `plugin ${findDynamicSecurityPlugin()}`)}`;
  await pods.start('mosquitto', imageOf(pods, findProgram('mosquitto')), { editFile });
}

/** The ports that stay inside the pod must be free here too. */
async function startSeaweedfs(pods: LocalPods): Promise<void> {
  const args = ['-filer.localSocket=filer.sock', '-s3.localSocket=s3.sock'];
  args.push('-volume.minFreeSpace=100MiB');
  for (const part of ['master', 'volume', 'filer']) args.push(`-${part}.port=${await freePort()}`);
  for (const part of ['master', 'volume', 'filer', 's3']) {
    const port = await freePort();
    args.push(`-${part}.port.grpc=${port}`);
    pods.strays.push(`/tmp/seaweedfs-${part}-grpc-${port}.sock`);
  }
  await pods.start('seaweedfs', imageOf(pods, findTool('weed')), { args });
}

/** Does what the image's entry point does with the POSTGRES_ variables. */
async function startDatabase(pods: LocalPods): Promise<void> {
  const variables = pods.objects.environmentOf(pods.objects.pod('postgres'));
  const { POSTGRES_USER, POSTGRES_PASSWORD, POSTGRES_DB } = variables;
  const { adminUrl } = await startPostgres(pods.supervisor, {
    dir: join(pods.dir, 'postgres'),
    port: pods.port('postgres', 'postgres'),
    durable: false,
  });
  await ensureDatabase(adminUrl, POSTGRES_DB!);
  // The local stack's superuser has the same name.
  await withClient(adminUrl, (client) =>
    client.query(`ALTER ROLE ${POSTGRES_USER} PASSWORD '${POSTGRES_PASSWORD}'`),
  );
}

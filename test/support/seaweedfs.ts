import { randomBytes } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LOOPBACK } from '../../cli/src/processes/ports.js';
import { Supervisor } from '../../cli/src/processes/supervisor.js';
import { findTool } from './conda.js';
import { freePort } from './ports.js';
import { tempDir } from './temp.js';

export interface TestS3 {
  readonly port: number;
  /** May do anything. */
  readonly admin: { accessKey: string; secretKey: string };
  /** May use buckets, but not create one. */
  readonly user: { accessKey: string; secretKey: string };
  /** Until then nothing listens on the port. It can be repeated. */
  start(): Promise<void>;
  stop(): Promise<void>;
}

export async function prepareSeaweedfs(): Promise<TestS3> {
  const command = findTool('weed');
  const dir = tempDir('seaweedfs');
  const supervisor = await Supervisor.open(dir);

  const keysOf = (accessKey: string) => ({ accessKey, secretKey: randomBytes(20).toString('hex') });
  const [admin, user] = [keysOf('admin'), keysOf('user')];
  const identities = [
    { name: 'admin', credentials: [admin], actions: ['Admin', 'Read', 'Write', 'List'] },
    { name: 'user', credentials: [user], actions: ['Read', 'Write', 'List'] },
  ];
  writeFileSync(join(dir, 's3.json'), JSON.stringify({ identities }));

  const port = await freePort();
  const args = [
    ...['server', '-filer', '-s3', '-dir=.', '-s3.config=s3.json', '-master.telemetry=false'],
    ...[`-ip=${LOOPBACK}`, `-ip.bind=${LOOPBACK}`, `-s3.port=${port}`, '-s3.port.iceberg=0'],
    ...['-filer.localSocket=filer.sock', '-s3.localSocket=s3.sock'],
    ...['-master.volumeSizeLimitMB=256', '-volume.max=40', '-volume.minFreeSpace=100MiB'],
  ];
  // A gRPC port that is not given is 10,000 above its HTTP port, free or not.
  for (const part of ['master', 'volume', 'filer']) args.push(`-${part}.port=${await freePort()}`);
  const sockets: string[] = [];
  for (const part of ['master', 'volume', 'filer', 's3']) {
    const grpcPort = await freePort();
    args.push(`-${part}.port.grpc=${grpcPort}`);
    sockets.push(`/tmp/seaweedfs-${part}-grpc-${grpcPort}.sock`);
  }

  const ready = async () => (await fetch(`http://${LOOPBACK}:${port}/healthz`)).ok;
  // A new master holds up writes for its first 15 s, and for longer if it makes its usual 7 volumes.
  const env = { WEED_MASTER_VOLUME_GROWTH_COPY_1: '1' };
  const spec = { name: 'seaweedfs', command, args, env, cwd: dir, ready };
  let starting: Promise<void> | undefined;
  return {
    port,
    admin,
    user,
    start: () => (starting ??= supervisor.start({ ...spec, stopSignal: 'SIGKILL' })),
    async stop() {
      await supervisor.stop();
      // No option moves these.
      for (const socket of sockets) rmSync(socket, { force: true });
    },
  };
}

import { statSync } from 'node:fs';
import { join } from 'node:path';
import mqtt from 'mqtt';
import writeFileAtomic from 'write-file-atomic';
import { LOOPBACK } from '../processes/ports.js';
import type { Supervisor } from '../processes/supervisor.js';
import { findDynamicSecurityPlugin, findProgram } from '../system/programs.js';
import { firstSecurityFile } from './mosquitto-security.js';
import { keepSecret, makePrivateDir, writePrivateFile } from './private-files.js';

export const SECURITY_FILE = 'dynamic-security.json';

export interface MosquittoOptions {
  dir: string;
  port: number;
}

export interface Broker {
  url: string;
  /** May administer dynamic security, read `dev/+/up` and write `dev/+/down`. */
  bridgeUsername: string;
  bridgePassword: string;
}

export async function startMosquitto(
  supervisor: Supervisor,
  options: MosquittoOptions,
): Promise<Broker> {
  const command = findProgram('mosquitto');
  const plugin = findDynamicSecurityPlugin();
  if (plugin === undefined) throw new Error(`${command} has no dynamic security plugin`);

  const dir = await makePrivateDir(options.dir);
  const broker: Broker = {
    url: `mqtt://${LOOPBACK}:${options.port}`,
    bridgeUsername: 'bridge',
    bridgePassword: await keepSecret(join(dir, 'bridge-password')),
  };
  await writePrivateFile(join(dir, 'mosquitto.conf'), configuration(options.port, plugin));

  await supervisor.start({
    name: 'mosquitto',
    command,
    args: ['-c', 'mosquitto.conf'],
    cwd: dir,
    prepare: () => admitBridge(join(dir, SECURITY_FILE), broker),
    ready: () => logIn(broker),
  });
  return broker;
}

/**
 * Mosquitto rewrites its store of logins without fsync, so a crash can leave it empty.
 * The bridge's login is all that is needed: through it, device-command restores the boards'.
 */
function admitBridge(securityFile: string, { bridgeUsername, bridgePassword }: Broker): void {
  if (statSync(securityFile, { throwIfNoEntry: false })?.size) return;
  const security = firstSecurityFile(bridgeUsername, bridgePassword);
  writeFileAtomic.sync(securityFile, security, { mode: 0o600 });
}

// Paths are relative to the server's working folder, since this format has no quoting.
function configuration(port: number, plugin: string): string {
  return `# Written at every start.
listener ${port} ${LOOPBACK}
set_tcp_nodelay true
max_packet_size 1048576
log_dest stderr

# Applies only when started by root, which would otherwise become a user that cannot read this folder.
user root

allow_anonymous false
plugin ${plugin}
plugin_opt_config_file ${SECURITY_FILE}
`;
}

async function logIn({ url, bridgeUsername, bridgePassword }: Broker): Promise<void> {
  const options = { username: bridgeUsername, password: bridgePassword, reconnectPeriod: 0 };
  const client = await mqtt.connectAsync(url, options, false);
  await client.endAsync();
}

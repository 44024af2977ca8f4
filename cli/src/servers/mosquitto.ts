import { statSync } from 'node:fs';
import { join } from 'node:path';
import mqtt from 'mqtt';
import { LOOPBACK } from '../processes/ports.js';
import type { Supervisor } from '../processes/supervisor.js';
import { findDynamicSecurityPlugin, findProgram } from '../system/programs.js';
import { BOARD_ACL, firstSecurityFile } from './mosquitto-security.js';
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
  // Mosquitto rewrites this file without fsync, so a power cut can leave it empty.
  const securityFile = join(dir, SECURITY_FILE);
  if (!statSync(securityFile, { throwIfNoEntry: false })?.size) {
    const security = firstSecurityFile(broker.bridgeUsername, broker.bridgePassword);
    await writePrivateFile(securityFile, security);
  }
  await writePrivateFile(join(dir, 'boards.acl'), BOARD_ACL);
  await writePrivateFile(join(dir, 'mosquitto.conf'), configuration(options.port, plugin));

  await supervisor.start({
    name: 'mosquitto',
    command,
    args: ['-c', 'mosquitto.conf'],
    cwd: dir,
    ready: () => logIn(broker),
  });
  return broker;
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
acl_file boards.acl
plugin ${plugin}
plugin_opt_config_file ${SECURITY_FILE}
`;
}

async function logIn({ url, bridgeUsername, bridgePassword }: Broker): Promise<void> {
  const options = { username: bridgeUsername, password: bridgePassword, reconnectPeriod: 0 };
  const client = await mqtt.connectAsync(url, options, false);
  await client.endAsync();
}

// Mosquitto rewrites all its logins for each new one, so registering thousands takes minutes.
// These boards are written straight into its file and into device-command's table instead.
import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TENANT } from '#built/cli/src/demo/demo-data.js';
import { firstSecurityFile } from '#built/cli/src/servers/mosquitto-security.js';
import { SECURITY_FILE } from '#built/cli/src/servers/mosquitto.js';
import { SecretBox, sha256Hex } from '#built/libs/runtime/src/index.js';
import { boardRole } from '#built/services/mqtt-bridge/src/logins/board-role.js';
import { Board } from './board.js';
import { defer } from './lifetime.js';
import type { Platform, Servers } from './platform.js';

type Login = { imei: string; secret: string };

/** Before the services start, since it restarts the broker. */
export async function admitBoards({ home, supervisor }: Servers, count: number): Promise<Login[]> {
  const logins = Array.from({ length: count }, (_, n) => ({
    imei: String(860_000_002_000_000 + n),
    secret: randomBytes(16).toString('hex'),
  }));
  await supervisor.stopChild('mosquitto');
  const file = join(home, 'mosquitto', SECURITY_FILE);
  const security = JSON.parse(readFileSync(file, 'utf8'));
  for (const { imei, secret } of logins) {
    const [hashed] = JSON.parse(firstSecurityFile(imei, secret)).clients;
    const textdescription = sha256Hex(`${imei}:${secret}`);
    security.roles.push(boardRole(imei));
    security.clients.push({
      ...hashed,
      clientid: imei,
      textdescription,
      roles: [{ rolename: imei }],
    });
  }
  writeFileSync(file, JSON.stringify(security));
  await supervisor.restartChild('mosquitto');
  return logins;
}

export async function connectCrowd({ database, environments, broker }: Platform, logins: Login[]) {
  const secrets = new SecretBox(environments['device-command'].SECRETS_KEY);
  await database.query(
    `INSERT INTO scanvend_device_command.board (imei, sealed_secret, tenant_id, login_checked_at)
     SELECT *, $3, now() FROM unnest($1::text[], $2::bytea[])`,
    [
      logins.map(({ imei }) => imei),
      logins.map(({ imei, secret }) => secrets.seal(secret, `board ${imei}`)),
      TENANT.id,
    ],
  );
  const boards = logins.map(
    (login) => new Board({ ...login, url: broker.url, username: login.imei, topicRoot: 'dev' }),
  );
  defer(() => Promise.all(boards.map((board) => board.close())));
  return boards;
}

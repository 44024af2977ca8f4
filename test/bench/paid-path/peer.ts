import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { MERCHANT, RESELLERS, spareBoards } from '#built/cli/src/demo/demo-data.js';
import { reservePort } from '#built/cli/src/processes/ports.js';
import { ensureDatabase } from '#built/cli/src/servers/postgres-roles.js';
import { isHealthy } from '#built/cli/src/stack/node-child.js';
import { httpUrl } from '#built/cli/src/stack/ports.js';
import { randomDigits } from '#built/sandbox/src/wechat/formats.js';
import { fromSource } from '#test/from-source';
import { execa } from 'execa';
import mqtt from 'mqtt';
import pg from 'pg';
import { Board } from './board.js';
import type { Contender } from './contender.js';
import { defer, until } from './lifetime.js';
import { COINS, notificationSealer, PRICE_FEN } from './notification.js';
import { BOARDS, checkDurable, type Servers } from './platform.js';
import { sum } from '../statistics.js';

const PEERS_DIR = join(import.meta.dirname, 'peers');
const SECURITY = '$CONTROL/dynamic-security/v1';

const TABLES = `
  CREATE TABLE orders (
    order_no       text PRIMARY KEY,
    imei           text NOT NULL,
    coins          integer NOT NULL,
    amount_fen     integer NOT NULL,
    state          text NOT NULL DEFAULT 'unpaid',
    transaction_id text UNIQUE
  );
  CREATE TABLE share (beneficiary text PRIMARY KEY, bps integer NOT NULL);
  CREATE TABLE earning (
    order_no    text REFERENCES orders,
    beneficiary text,
    amount_fen  integer NOT NULL,
    PRIMARY KEY (order_no, beneficiary)
  )`;

export async function installDbos() {
  // It fails unless the version that package.json asks for is there, with all that it needs.
  const listed = await execa('npm', ['ls', '--all'], { cwd: PEERS_DIR, reject: false });
  if (!listed.failed) return;
  console.log('Installing DBOS');
  await execa('npm', ['ci', '--ignore-scripts'], { cwd: PEERS_DIR });
}

/** Runs peers/<name>.ts on ScanVend's servers, with a database and topics of its own. */
export async function enterPeer(name: string, servers: Servers): Promise<Contender> {
  const { home, supervisor, broker, sandbox } = servers;
  const databaseUrl = await ensureDatabase(servers.postgres.adminUrl, name);
  await checkDurable(databaseUrl);
  const database = await createTables(databaseUrl);
  const { apiV3Key, wechatPublicKeyPem } = await sandbox.putMerchant(
    MERCHANT.mchId,
    MERCHANT.appId,
  );
  const seal = notificationSealer(home);
  const imeis: string[] = spareBoards(BOARDS).map(({ imei }) => imei);
  const secret = randomBytes(16).toString('hex');
  await addLogins(broker, name, imeis, secret);

  const port = await reservePort();
  const settings = {
    name,
    port,
    databaseUrl,
    mqttUrl: broker.url,
    secret,
    apiV3Key,
    wechatPublicKeyPem,
  };
  await supervisor.start({
    name,
    command: process.execPath,
    args: fromSource(join(PEERS_DIR, `${name}.ts`)),
    env: { PEER_SETTINGS: JSON.stringify(settings) },
    ready: () => isHealthy(port),
  });

  defer(() => supervisor.stopChild(name));

  const boards = imeis.map(
    (imei) =>
      new Board({ url: broker.url, imei, username: `${name}-${imei}`, secret, topicRoot: name }),
  );
  defer(() => Promise.all(boards.map((board) => board.close())));
  await until(`${name}'s boards`, () => boards.every(({ greetings }) => greetings > 0));

  const { postgres, mosquitto, [name]: own } = supervisor.pids();
  return {
    name,
    boards,
    notifyUrl: `${httpUrl(port)}/notifications`,
    database,
    earnings: 'earning',
    programs: { peer: own },
    servers: { postgres, mosquitto },

    async prepare(wanted) {
      const orderNos = wanted.map(() => `P${Date.now()}${randomDigits(8)}`);
      await database.query(
        `INSERT INTO orders (order_no, imei, coins, amount_fen)
         SELECT *, $3::integer, $4::integer FROM unnest($1::text[], $2::text[])`,
        [orderNos, wanted.map(({ imei }) => imei), COINS, PRICE_FEN],
      );
      return orderNos.map((orderNo, n) => ({
        orderNo,
        board: wanted[n],
        notification: seal(orderNo, `42${randomDigits(26)}`),
      }));
    },

    async finish() {
      if (name !== 'dbos') return;
      const unfinished = `SELECT FROM dbos.workflow_status WHERE status <> 'SUCCESS'`;
      await until('the workflows to end', async () => !(await database.query(unfinished)).rowCount);
    },
  };
}

async function createTables(databaseUrl: string) {
  const database = new pg.Client(databaseUrl);
  await database.connect();
  defer(() => database.end());
  await database.query(TABLES);
  const operator = { id: 'operator', bps: 10_000 - sum(RESELLERS.map(({ bps }) => bps)) };
  for (const { id, bps } of [operator, ...RESELLERS]) {
    await database.query('INSERT INTO share VALUES ($1, $2)', [id, bps]);
  }
  return database;
}

/** A role for each, as ScanVend makes them, so that the broker has the same checks to make. */
async function addLogins(
  broker: Servers['broker'],
  name: string,
  imeis: string[],
  password: string,
) {
  const login = (username: string, reads: string, writes: string) => [
    {
      command: 'createRole',
      rolename: username,
      acls: [
        { acltype: 'subscribeLiteral', topic: reads, allow: true },
        { acltype: 'publishClientReceive', topic: reads, allow: true },
        { acltype: 'publishClientSend', topic: writes, allow: true },
      ],
    },
    { command: 'createClient', username, password, roles: [{ rolename: username }] },
  ];
  const commands = [
    ...login(name, `${name}/+/up`, `${name}/+/down`),
    ...imeis.flatMap((imei) =>
      login(`${name}-${imei}`, `${name}/${imei}/down`, `${name}/${imei}/up`),
    ),
  ];
  const admin = { username: broker.bridgeUsername, password: broker.bridgePassword };
  const client = await mqtt.connectAsync(broker.url, admin);
  // The broker carries out the commands before it acknowledges them.
  await client.publishAsync(SECURITY, JSON.stringify({ commands }), { qos: 1 });
  await client.endAsync();
}

import { randomUUID } from 'node:crypto';
import { Catalog } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { EAGER_SWEEPS } from '#test/service';
import { startTestSandbox } from '../../../sandbox/test/test-sandbox.js';
import { clear, forgetAlerts, raise } from './alert-events.js';
import { type Client, type Office, openOffice, problem } from './office.js';

const NORTH = 'tenants/north/alert-robot';
const SOUTH = 'tenants/south/alert-robot';

let sandbox: Awaited<ReturnType<typeof startTestSandbox>>;
let office: Office;
let environment: Record<string, string>;
let key: string;

beforeAll(async () => {
  sandbox = await startTestSandbox();
  environment = {
    ...EAGER_SWEEPS,
    WECOM_API_URL: sandbox.url,
    ALERT_GATHER_MS: '0',
    WECOM_RETRY_MS: '20',
  };
  office = await openOffice({ environment });
  await office.bed.answer(Catalog.getTenant, ({ tenantId }) => ({ name: `租户 ${tenantId}` }));
});
beforeEach(async () => {
  await query('DELETE FROM alert_robot');
  await forgetAlerts(office);
  key = randomUUID();
  await sandbox.control.putRobot(key);
});
afterAll(async () => {
  await office.bed.close();
  await sandbox.stop();
});

const query = (statement: string) => office.service.database.query(statement);
const setRobot = (client: Client = office.north, path = NORTH, webhook = key) =>
  client.confirm(path, { reason: 'A test', webhook }, 'PUT');
const texts = async () => (await sandbox.control.robot(key)).messages.map((one) => one.content);
const expectState = (status: object) =>
  eventually(async () => expect((await office.north.get(NORTH)).body).toMatchObject(status));
const allTold = (tenantId = 'north') =>
  eventually(async () =>
    expect(await query(`SELECT FROM alert WHERE is_news AND tenant_id = '${tenantId}'`)).toEqual(
      [],
    ),
  );

it('keeps only the key of a pasted address, sealed, and shows it nowhere', async () => {
  expect((await office.north.get(NORTH)).body.state).toBe('absent');
  const address = `https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=${key}`;
  const set = await setRobot(office.north, NORTH, ` ${address}\n`);
  const tested = await office.north.post(`${NORTH}/test`);
  expect(tested.body).toMatchObject({ state: 'active', lastSuccessAt: expect.any(String) });
  expect(await texts()).toEqual([expect.stringMatching(/租户 north[^]*测试消息/)]);

  const stored = await query(`SELECT encode(sealed_key, 'escape'), r::text FROM alert_robot r`);
  const removed = await office.north.confirm(`${NORTH}/remove`);
  expect(removed.body.state).toBe('absent');
  const audit = await office.north.auditOf('north');
  expect(audit.map(({ action }) => action)).toEqual(
    ['remove', 'test', 'set'].map((verb) => `alert_robot.${verb}`),
  );
  expect(JSON.stringify([set, tested, stored, audit])).not.toContain(key);
  expect(await office.north.post(`${NORTH}/test`)).toEqual(problem(404, 'robot_not_found'));
});

it("refuses another host's address, another tenant, and a server without WeCom", async () => {
  const put = (client: Client, webhook: string) => client.put(NORTH, { reason: 'A', webhook });
  expect(await put(office.north, `${sandbox.url}/cgi-bin/webhook/send?key=${key}`)).toEqual(
    problem(400, 'invalid_webhook'),
  );
  expect(await put(office.south, key)).toEqual(problem(404, 'tenant_not_found'));
  const bare = await office.start();
  expect(await put(office.north.at(bare), key)).toEqual(problem(409, 'robot_unavailable'));
  expect((await office.north.at(bare).get(NORTH)).body.state).toBe('unavailable');
  await bare.stop();
});

it("tells a fault and its recovery, and nobody else's", async () => {
  await raise(office, 0, { subject: 'before the robot' });
  await clear(office, 1, { subject: 'before the robot' });
  await raise(office, 1, { tenantId: 'south' });
  await raise(office, 1, { tenantId: undefined, kind: 'dead_letter', subject: 'event' });
  await raise(office, 1);
  await setRobot();
  await eventually(async () => expect(await texts()).toHaveLength(1));
  await clear(office, 2);
  await eventually(async () => expect(await texts()).toHaveLength(2));
  await setRobot(office.platform, 'alert-robot');
  await eventually(async () =>
    expect(await texts()).toEqual([
      'ScanVend 告警｜租户 north\n\n【需要处理】\n游戏机卡币：860000000000001',
      'ScanVend 告警｜租户 north\n\n【已解除】\n游戏机卡币：860000000000001',
      'ScanVend 告警｜平台\n\n【需要处理】\n有消息处理失败：event',
    ]),
  );
});

it('folds a flapping device into one line when the quiet time is over', async () => {
  await setRobot();
  await raise(office, 0);
  await allTold();
  await clear(office, 1);
  await allTold();
  for (const minute of [2, 4, 6]) {
    await raise(office, minute);
    await clear(office, minute + 1);
  }
  await raise(office, 8);
  await raise(office, 8, { subject: 'steady' });
  await eventually(async () => expect((await texts()).slice(2).join()).toMatch(/卡币：steady$/));

  await query(`UPDATE alert SET told_at = told_at - interval '10 minutes'`);
  await allTold();
  expect((await texts()).slice(3)).toEqual([
    expect.stringMatching(/【需要处理】\n游戏机卡币：860000000000001（反复 4 次）$/),
  ]);
});

it('tells a storm of 600 in a few messages, each alert once, from two replicas', async () => {
  const replica = await office.start(environment);
  await setRobot();
  await query(
    `INSERT INTO alert (matter, service, tenant_id, kind, subject, message, first_raised_at,
                        last_raised_at, since, store_id, store_name, machine_name)
     SELECT sha256(n::text::bytea), 'device-command', 'north', 'board_offline', n, 'Offline', now(),
            now(), now(), n % 40, '万达广场第 ' || n % 40 || ' 分店', '抓娃娃机 ' || n || ' 号'
     FROM generate_series(1, 600) n`,
  );
  await allTold();
  await replica.stop();
  const messages = await texts();
  expect(messages).toHaveLength(3);
  const stores = [...messages.join('\n').matchAll(/第 (\d+) 分店｜.* 等 15 项/g)].map(([, n]) => n);
  expect(stores).toHaveLength(40);
  expect(new Set(stores).size).toBe(40);
});

it('sends 20 a minute for one key, across tenants, replicas and a change of robot', async () => {
  const replica = await office.start(environment);
  await setRobot();
  await setRobot(office.south, SOUTH);
  const replies = await Promise.all(
    Array.from({ length: 26 }, (_, n) =>
      n % 2 ? office.north.post(`${NORTH}/test`) : office.south.at(replica).post(`${SOUTH}/test`),
    ),
  );
  await replica.stop();
  expect(replies.filter(({ status }) => status !== 200)).toEqual(
    Array(6).fill(problem(409, 'robot_busy')),
  );

  await office.north.confirm(`${NORTH}/remove`);
  await raise(office, 1);
  await setRobot();
  expect(await office.north.post(`${NORTH}/test`)).toEqual(problem(409, 'robot_busy'));
  expect(await sandbox.control.robot(key)).toMatchObject({ messages: { length: 20 } });
  expect((await sandbox.control.robot(key)).refused).toEqual({});

  // The sandbox's minute is not over, so the waiting alert meets WeCom's own limit, and is kept.
  await query('UPDATE robot_slot SET free_at = now()');
  await expectState({ state: 'retrying', lastError: { code: 'rate_limited' } });
  expect(await query('SELECT told FROM alert')).toEqual([{ told: 'nothing' }]);
});

it('tries again after a failure, and does not call open what has cleared since', async () => {
  await sandbox.control.putRobot(key, -1);
  await setRobot();
  await raise(office, 1);
  await expectState({ state: 'retrying', lastError: { code: 'refused', detail: 'errcode -1' } });
  await clear(office, 2);
  await eventually(async () => {
    expect(await query('SELECT FROM alert_robot WHERE busy_until IS NULL')).toHaveLength(1);
  });
  await sandbox.control.putRobot(key);
  await allTold();
  expect(await texts()).toEqual([expect.stringMatching(/north\n\n【发生过，现已解除】\n.*$/)]);
  await expectState({ state: 'active' });
});

it('stops at a key that WeCom does not know, until a test succeeds', async () => {
  await sandbox.control.putRobot(key, 93000);
  await setRobot();
  await raise(office, 1);
  await expectState({ state: 'stopped', lastError: { code: 'invalid_key' } });
  expect(await office.north.post(`${NORTH}/test`)).toEqual(problem(409, 'robot_invalid_key'));

  expect((await sandbox.control.putRobot(key)).refused).toEqual({ 93000: 2 });
  await office.north.post(`${NORTH}/test`);
  await allTold();
  expect(await texts()).toHaveLength(2);
});

import { Payments } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { Fixture } from './fixture.js';
import { spawnPayment } from './payment-process.js';

const f = new Fixture();

it('leaves no secret in the database, or in the log at debug level', async () => {
  const { mchId, appId, credentials, newOrder } = await f.openAccount('migrating');
  const { apiV3Key, appSecret, merchantPrivateKeyPem } = credentials;
  await f.service.stop();
  const child = await spawnPayment(f);
  let log: string;
  try {
    // Failures come first on every route, since it is errors that quote requests.
    for (const on of ['certificates', 'login', 'prepay', 'query'] as const) {
      await f.wechat.addFault({ on, effect: 'lose', match: mchId, times: on === 'prepay' ? 2 : 1 });
    }
    await f.register({}, credentials);
    await f.register({ merchantSerial: 'AB' }, credentials);
    await f.register({ wechatPublicKeyPem: merchantPrivateKeyPem }, credentials);
    await f.wechat.addFault({ on: 'login', effect: 'lose', match: mchId });
    await f.bed.bus.call(Payments.identifyCustomer, { appId, code: 'user:a' });
    const order = await newOrder();
    await f.prepay(order);
    const { payPackage } = await f.payable(order);
    await eventually(async () => expect(await f.wechat.faults()).toEqual([]));
    await f.wechat.addFault({ on: 'payment_notification', effect: 'corrupt' });
    await f.wechat.pay(payPackage, 2);
  } finally {
    log = await child.kill('SIGTERM');
  }

  await f.restart();
  const [{ dump }] = await f.service.database.query<{ dump: string }>(
    `SELECT schema_to_xml(current_schema(), true, false, '')::text AS dump
     FROM set_config('xmlbinary', 'hex', true)`,
  );
  const hex = (text: string) => Buffer.from(text).toString('hex').toUpperCase();
  expect(log).toMatch(/"debug".*A login got no answer.*A prepay failed/s);
  // The tenant's id is in the outbox's bytes, which shows that a secret there would be found.
  expect(dump).toContain(hex(f.tenantId));
  expect(dump).toContain(mchId);

  const secrets = [
    apiV3Key,
    appSecret,
    merchantPrivateKeyPem.split('\n')[9],
    'WECHATPAY2-SHA256',
    '5e'.repeat(32),
  ];
  const forms = secrets.flatMap((secret) => [secret, hex(secret)]);
  expect(forms.filter((form) => log.includes(form) || dump.includes(form))).toEqual([]);
});

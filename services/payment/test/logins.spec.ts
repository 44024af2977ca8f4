import { randomUUID } from 'node:crypto';
import { Payments } from '#libs/contracts';
import { APP_ID, Fixture, type Trouble } from './fixture.js';

const f = new Fixture();

function identify(code: string, appId?: string) {
  return f.bed.bus.call(Payments.identifyCustomer, { code, appId });
}

describe('starting', () => {
  it.each(['WECHAT_PAY_URL', 'WECHAT_API_URL', 'PUBLIC_URL', 'SECRETS_KEY'])(
    'needs %s',
    async (name) => {
      await expect(f.start({ [name]: '' })).rejects.toThrow(name);
    },
  );

  it('refuses a PUBLIC_URL that WeChat would refuse', async () => {
    await expect(f.start({ PUBLIC_URL: 'http://127.0.0.1/?a=b' })).rejects.toThrow('no query');
  });
});

describe('identifying a customer', () => {
  it('uses the named app, or else the first, even after that was registered again', async () => {
    await f.register({ ...(await f.wechat.putMerchant('2', 'wx0')), tenantId: randomUUID() });
    await f.register();

    expect(await identify('user:mei')).toMatchObject({ customer: f.customer });
    expect(await identify('user:mei', 'wx0')).toMatchObject({ customer: { appId: 'wx0' } });
  });

  it('sends the code as text', async () => {
    const { customer } = await f.bed.bus.demand(Payments.identifyCustomer, { code: 'user:mei&a' });
    expect(customer?.openId).not.toBe(f.customer.openId);
  });

  it.each(['nonsense', '', 'user:'.padEnd(300, 'x')])('refuses bad code %#', async (code) => {
    expect(await identify(code)).toMatchObject({ kind: 'unauthenticated' });
  });

  it.each(['wx-unknown', '', '\0'])('refuses the app %j', async (appId) => {
    expect(await identify('user:mei', appId)).toMatchObject({
      kind: 'invalid',
      code: 'unknown_app',
    });
  });

  it.each<[string, Trouble]>([
    ['unauthenticated', { effect: 'error', code: 40163 }],
    ['forbidden', { effect: 'error', code: 40226 }],
    ['too_many', { effect: 'error', code: 45011 }],
    ['unavailable', { effect: 'error', code: -1 }],
    ['unavailable', { effect: 'corrupt' }],
    ['unavailable', { effect: 'lose_request' }],
  ])("turns WeChat's failure into %s (%#)", async (kind, trouble) => {
    await f.wechat.addFault({ on: 'login', ...trouble });
    expect(await identify('user:unlucky')).toMatchObject({ kind });
    expect(await f.alerts(APP_ID)).toEqual([]);
  });

  it('tells staff once that the app secret has been reset, and does not blame the customer', async () => {
    await f.wechat.addFault({ on: 'login', effect: 'error', code: 40125, times: 2 });

    expect(await identify('user:a')).toMatchObject({ kind: 'unavailable' });
    expect(await identify('user:b')).toMatchObject({ kind: 'unavailable' });
    expect(await f.alerts(APP_ID)).toMatchObject([{ kind: 'login_refused' }]);
  });
});

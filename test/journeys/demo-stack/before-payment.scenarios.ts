import { eventually } from '#test/eventually';
import { MERCHANT, OFFERS, TENANT, TOP_UPS } from '../../../cli/src/demo/demo-data.js';
import { Client } from '../../../services/admin/test/office.js';
import { restartStack, stack } from './stack.js';

const MACHINE = 'machines/arcade-a1';
const DEFAULTS = `tenants/${TENANT.id}/default-offers`;
const SECOND_APP = 'wx00000000000000d2';
const PATIENT = { timeoutMs: 60_000, intervalMs: 100 };
const ten = { id: 'coins-10', coins: 10, priceFen: 1_000 };

let staff: Client;
let customer: Awaited<ReturnType<typeof logIn>>;

async function connect() {
  staff = new Client(stack.adminUrl, stack.adminToken);
  customer = await logIn(MERCHANT.appId);
}

/** A customer at the first board. Each reply is its body with its HTTP status. */
async function logIn(appId: string) {
  async function send(path: string, body?: object, headers: object = {}) {
    const response = await fetch(`${stack.gatewayUrl}/v1/${path}`, {
      headers: { 'content-type': 'application/json', ...headers },
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    });
    return { ...(await response.json()), status: response.status };
  }
  const { token } = await send('sessions', { code: 'user:first', appId });
  const authorization = `Bearer ${token}`;
  const { code } = stack.boards[0];

  return {
    look: (machineCode = code) => send(`machines/${machineCode}`, undefined, { authorization }),
    order: (changes: object = {}) =>
      send(
        'orders',
        { machineCode: code, offerId: ten.id, ...changes },
        { authorization, 'idempotency-key': crypto.randomUUID() },
      ),
  };
}

async function put(path: string, body: object) {
  expect(await staff.put(path, body)).toMatchObject({ status: 200 });
}

async function expectUnavailable(reason: string, detail: string) {
  const view = { available: false, unavailableReason: reason, unavailableMessage: detail };
  await eventually(async () => expect(await customer.look()).toMatchObject(view), PATIENT);
  const refusal = { status: 409, code: 'machine_unavailable', reason, detail };
  expect(await customer.order()).toMatchObject(refusal);
}

async function addSecondApp() {
  const { mchId, ...keys } = await stack.sandbox.putMerchant(MERCHANT.mchId, SECOND_APP);
  const body = { ...keys, tenantId: TENANT.id, reason: 'A second mini-program' };
  expect(await staff.confirm(`merchants/${mchId}`, body, 'PUT')).toMatchObject({ status: 200 });
}

function expectAvailable() {
  const machine = { kind: 'arcade', name: 'Arcade A1', storeName: 'Store A' };
  const onSale = { offers: OFFERS, prices: [], topUps: TOP_UPS, takesWalletCoins: false };
  const view = { ...machine, ...onSale, status: 200, available: true };
  return eventually(async () => expect(await customer.look()).toEqual(view), PATIENT);
}

describe('before payment, the platform', () => {
  beforeAll(async () => {
    await connect();
    await addSecondApp();
  });

  // Each test starts from a machine that sells, which also shows that every refusal can be lifted.
  beforeEach(async () => {
    await put(`${MACHINE}/active`, { active: true });
    await put(`${MACHINE}/channel`, { appId: MERCHANT.appId });
    await put(`${MACHINE}/offers`, { offers: OFFERS });
    await put(DEFAULTS, { offers: [] });
    await stack.sandbox.adjustBoard(stack.boards[0].imei, { powered: true, state: 'ready' });
    await expectAvailable();
  });

  it('refuses an unknown machine, a printer and an unknown offer', async () => {
    const missing = { status: 404, code: 'machine_not_found' };
    expect(await customer.look('MNOTHING')).toMatchObject(missing);
    expect(await customer.order({ machineCode: 'MNOTHING' })).toMatchObject(missing);
    expect(await customer.order({ machineCode: stack.printers[0].code })).toMatchObject({
      status: 400,
      code: 'quote_required',
    });
    expect(await customer.order({ offerId: 'coins-9' })).toMatchObject({
      status: 404,
      code: 'offer_not_found',
    });
  });

  it.each([
    ['offline', { powered: false }, 'This machine is offline.'],
    ['empty', { state: 'empty' }, 'This machine is out of coins.'],
    ['jam', { state: 'jam' }, 'This machine is jammed.'],
    ['fault', { state: 'fault' }, 'This machine has a fault.'],
  ] as const)("takes no order for a board's reason %s", async (reason, controls, sentence) => {
    await stack.sandbox.adjustBoard(stack.boards[0].imei, controls);

    await expectUnavailable(reason, sentence);
  });

  it('takes no order at an inactive machine', async () => {
    await put(`${MACHINE}/active`, { active: false });

    await expectUnavailable('inactive', 'The operator has taken this machine out of service.');
  });

  it('sells only through the mini-program that the machine has moved to', async () => {
    const other = await logIn(SECOND_APP);
    const wrongChannel = { status: 403, code: 'wrong_channel' };
    expect(await other.order()).toMatchObject(wrongChannel);

    await put(`${MACHINE}/channel`, { appId: SECOND_APP });

    expect(await customer.look()).toMatchObject(wrongChannel);
    expect(await customer.order()).toMatchObject(wrongChannel);
    expect(await other.order()).toMatchObject({ status: 201, payParams: { appId: SECOND_APP } });
  });

  it('sells the valid defaults at a machine without offers, and nothing if there are none', async () => {
    await put(`${MACHINE}/offers`, { offers: [] });
    await expectUnavailable('no_offers', 'This machine has nothing on sale at the moment.');

    const cheap = { ...ten, priceFen: 800 };
    const over = { ...ten, id: 'over', validUntil: '2020-01-01T00:00:00+08:00' };
    await put(DEFAULTS, { offers: [cheap, over] });

    expect(await customer.look()).toMatchObject({ available: true, offers: [cheap] });
    expect(await customer.order()).toMatchObject({ status: 201, amountFen: 800 });
    expect(await customer.order({ offerId: 'over' })).toMatchObject({
      code: 'offer_not_on_sale',
    });
  });

  it.each([
    [{ enabled: false }, 'offer_not_on_sale', 'not on sale'],
    [{ priceFen: 1_200 }, 'offer_changed', '10 coins for ¥12.00'],
    [{ coins: 8 }, 'offer_changed', '8 coins for ¥10.00'],
  ])('refuses an offer that got %j after the customer saw it', async (changes, code, cause) => {
    const [first, seen] = (await customer.look()).offers;
    await put(`${MACHINE}/offers`, { offers: [first, { ...seen, ...changes }] });

    expect(
      await customer.order({ expectedCoins: seen.coins, expectedPriceFen: seen.priceFen }),
    ).toMatchObject({ status: 409, code, detail: expect.stringContaining(cause) });
  });

  it('charges and delivers an order as it was placed, whatever staff change before payment', async () => {
    const payouts = async () => (await stack.sandbox.board(stack.boards[0].imei)).payouts;
    const earlier = await payouts();
    const { orderNo, payParams } = await customer.order();
    await put(`${MACHINE}/offers`, { offers: [{ ...ten, coins: 5, priceFen: 2_000 }] });
    expect(await customer.order()).toMatchObject({ status: 201, amountFen: 2_000 });
    await put(`${MACHINE}/channel`, { appId: SECOND_APP });
    await put(`${MACHINE}/active`, { active: false });

    await stack.sandbox.pay(payParams.package);

    expect(await stack.settled(orderNo)).toMatchObject({ amountFen: 1_000, delivered: 10 });
    expect(await stack.sandbox.payment(payParams.package)).toMatchObject({ totalFen: 1_000 });
    expect(await payouts()).toMatchObject([...earlier, { coins: 10 }]);
  });

  it('starts again on the same home with all that staff changed', async () => {
    const cutOff = stack.boards[1];
    const policy = { waitSeconds: 30, receiptLimitSeconds: 600, onFailure: 'review' };
    await put(`${MACHINE}/offers`, { offers: [{ ...ten, priceFen: 900 }] });
    await put(`${MACHINE}/channel`, { appId: SECOND_APP });
    await put('machines/printer-a1/active', { active: false });
    await put('machines/spare-1/offers', { offers: [] });
    await put(DEFAULTS, { offers: [{ ...ten, validFrom: '2020-01-01T00:00:00Z' }] });
    await put(`tenants/${TENANT.id}/payout-policy`, policy);
    expect(await staff.confirm(`boards/${cutOff.imei}/disable`)).toMatchObject({ status: 200 });
    const ids = ['arcade-a1', 'printer-a1', 'spare-1'];
    const read = () => Promise.all(ids.map(async (id) => (await staff.get(`machines/${id}`)).body));
    const before = await read();

    await restartStack();
    await connect();

    expect(await read()).toEqual(before);
    expect(await (await logIn(SECOND_APP)).order()).toMatchObject({
      status: 201,
      amountFen: 900,
    });
    expect(await customer.look(stack.printers[0].code)).toMatchObject({
      unavailableReason: 'inactive',
    });
    expect(await customer.look(cutOff.code)).toMatchObject({ unavailableReason: 'disabled' });
  });
});

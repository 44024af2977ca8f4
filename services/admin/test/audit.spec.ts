import { join } from 'node:path';
import { execa } from 'execa';
import { addDays, Catalog, dayOf, Orders, Refusal, startOfDay } from '#libs/contracts';
import { built } from '#test/built';
import { eventually } from '#test/eventually';
import { freePort } from '#test/ports';
import { admin } from '../src/index.js';
import { Client, type Office, openOffice, playCatalog, problem } from './office.js';

let office: Office;
const today = dayOf(new Date());
beforeAll(async () => {
  office = await openOffice();
  await playCatalog(office.bed);
  await office.north.confirm('machines/north-1/rotate-sticker');
  await office.bed.answer(Catalog.rotateSticker, () => Refusal.conflict('busy', 'It is busy.'));
  await office.platform.confirm('machines/north-2/rotate-sticker');
  // Attempts without an outcome, on each side of a midnight in Beijing.
  await office.service.database.query(
    `INSERT INTO audit_attempt (at, staff_id, staff_name, staff_role, action, target_type, target_id, tenant_id, order_no)
     VALUES ($1::timestamptz - interval '1 ms', 'north-owner', '', '', 'order.refund', 'order', 'O1', 'north', 'O1'),
            ($1, 'north-owner', '', '', 'refund.retry', 'refund', 'R1', 'north', 'O1')`,
    [startOfDay('2025-03-02')],
  );
});
afterAll(() => office.bed.close());

it.each([
  ['staffId=platform', ['north-2']],
  ['action=machine.rotate_sticker', ['north-2', 'north-1']],
  ['targetType=refund', ['R1']],
  ['targetId=north-1', ['north-1']],
  ['targetId=O1', ['R1', 'O1']],
  ['outcome=succeeded', ['north-1']],
  ['outcome=refused', ['north-2']],
  ['outcome=unknown', ['R1', 'O1']],
  ['until=2025-03-01', ['O1']],
  ['from=2025-03-02&until=2025-03-02', ['R1']],
  [`from=${addDays(today, -1)}&staffId=north-owner`, ['north-1']],
])('filters by %s, within the tenant', async (filter, ids) => {
  const entries = (await office.north.pages(`audit?limit=1&${filter}`)).flat();
  expect(entries.map(({ target }) => target.id)).toEqual(ids);
  expect((await office.south.get(`audit?${filter}`)).body.items).toEqual([]);
});

it.each([
  ['from=2025-02-30', 'from must be a day'],
  ['from=2025-03-02&until=2025-03-01', 'from must not be after until'],
  ['outcome=fine', 'outcome must be one of'],
])('refuses %s', async (filter, cause) => {
  expect(await office.north.get(`audit?${filter}`)).toEqual(problem(400, 'invalid_request', cause));
});

it('keeps the attempt, with its reason, evidence and effect, when admin is killed halfway', async () => {
  const { bed, platform } = office;
  const port = await freePort();
  const doomed = execa(process.execPath, [built(join(import.meta.dirname, '../src/main.ts'))], {
    env: { ...(await bed.environmentOf(admin)), PORT: String(port) },
    reject: false,
  });
  const charge = { amountFen: 100 };
  await bed.answer(Orders.previewReversal, () => ({
    tenantId: 'west',
    effect: { before: charge, after: {} },
  }));
  await bed.answer(Orders.reverseOrder, async () => {
    doomed.kill('SIGKILL');
    await doomed;
    return {};
  });

  try {
    const client = new Client(`http://127.0.0.1:${port}`, platform.token);
    await eventually(async () => expect((await client.get('me')).status).toBe(200), {
      timeoutMs: 60_000,
    });
    const path = 'orders/O2/refund-delivered';
    const grounds = { reason: '打印模糊', evidence: '顾客的照片' };
    const body = await client.prepare(path, grounds);
    await expect(client.post(path, body)).rejects.toThrow('fetch failed');

    expect(await platform.auditOf('O2')).toMatchObject([
      {
        ...grounds,
        staff: { id: 'platform' },
        orderNo: 'O2',
        outcome: 'unknown',
        after: null,
        effect: { before: charge },
      },
    ]);
    expect(await platform.post(path, body)).toEqual(problem(409, 'confirmation_used'));
  } finally {
    doomed.kill('SIGKILL');
  }
});

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { eventually } from '#test/eventually';
import { makePdf } from '#test/pdf';
import type { Customer, PlacedOrder } from '../../../cli/src/demo/customer.js';
import type { StaffOrder } from '../../../cli/src/demo/report.js';
import { Client } from '../../../services/admin/test/office.js';
import { docx, paragraph } from '../../../services/document/test/office-files.js';
import { isRed, lookAt, Sheet, wordsOn } from '../../../services/document/test/paper.js';
import { stack } from './stack.js';

function earned({ earnings }: StaffOrder) {
  return earnings?.map(({ name, amountFen }) => [name, amountFen]);
}

function steps({ timeline }: StaffOrder, service: string) {
  return timeline.filter((entry) => entry.service === service).map((entry) => entry.step);
}

async function pdf(pages: number) {
  return { name: '季度报告.pdf', content: new Blob([await makePdf({ pages })]) };
}

describe('a fresh stack', () => {
  let customer: Customer;

  beforeAll(async () => {
    customer = await stack.logIn('first');
  });

  async function payWithFiveNotifications({ payParams }: PlacedOrder) {
    const { deliveries } = await stack.sandbox.pay(payParams.package, 5);
    expect(deliveries).toEqual(
      Array(5).fill(expect.objectContaining({ status: expect.any(Number) })),
    );
    expect(deliveries.filter(({ status }) => status !== 200 && status !== 204)).toEqual([]);
  }

  it('runs the processes that stack.json promises', () => {
    expect(Object.keys(stack.pids)).toEqual(
      expect.arrayContaining(['postgres', 'nats', 'mosquitto', 'edge-agent-a', 'edge-agent-b']),
    );
    expect(stack.printers.map(({ agent }) => agent)).toEqual([
      'edge-agent-a',
      'edge-agent-a',
      'edge-agent-b',
    ]);
  });

  it('drops ten coins once, with five notifications and repeated receipts', async () => {
    const { code, imei } = stack.boards[0];
    await stack.sandbox.adjustBoard(imei, { receiptCopies: 5 });
    expect(await customer.api.get(`/v1/machines/${code}`)).toMatchObject({
      kind: 'arcade',
      available: true,
      offers: expect.arrayContaining([{ id: expect.any(String), coins: 10, priceFen: 1_000 }]),
    });

    const placed = await customer.orderCoins(code, 10);
    const follow = () => customer.api.get(`/v1/orders/${placed.orderNo}`);
    expect(await follow()).toMatchObject({
      payment: 'pending',
      fulfilment: 'waiting',
      delivered: 0,
    });
    await payWithFiveNotifications(placed);
    await stack.settled(placed.orderNo);
    await payWithFiveNotifications(placed);

    // The board takes commands in turn, so once a later one is settled no copy is still queued.
    const later = await customer.orderCoins(code, 1);
    await stack.sandbox.pay(later.payParams.package);
    await stack.settled(later.orderNo);

    await eventually(async () =>
      expect(await stack.sandbox.board(imei)).toMatchObject({
        payouts: [{ coins: 10 }, { coins: 1 }],
        unacknowledged: [],
      }),
    );
    expect(await follow()).toMatchObject({
      payment: 'paid',
      fulfilment: 'delivered',
      amountFen: 1_000,
      refundedFen: 0,
      ordered: 10,
      delivered: 10,
    });
    const order = await stack.staffOrder(placed.orderNo);
    expect(earned(order)).toEqual([
      ['District reseller', 300],
      ['City reseller', 100],
      ['Province reseller', 50],
      ['Operator', 550],
    ]);
    expect(steps(order, 'order')).toEqual(['order_placed', 'order_paid', 'order_delivered']);
    expect(steps(order, 'settlement')).toEqual(['earnings_booked']);
    expect([...new Set(order.timeline.map(({ service }) => service))]).toEqual([
      'order',
      'payment',
      'device-command',
      'settlement',
    ]);
  });

  it('prints once, at the printer that was scanned, with five notifications', async () => {
    const document = await customer.upload(await pdf(3));
    expect(document).toMatchObject({ status: 'ready', pages: 3 });

    const placed = await customer.orderPrint(stack.printers[0].code, document.id, 2);
    await payWithFiveNotifications(placed);
    await stack.settled(placed.orderNo);
    await payWithFiveNotifications(placed);

    // A printer takes jobs in turn, so once a later one is settled no copy is still queued.
    const later = await customer.orderPrint(stack.printers[0].code, document.id);
    await stack.sandbox.pay(later.payParams.package);
    await stack.settled(later.orderNo);

    expect(await Promise.all([0, 1, 2].map(stack.printouts))).toEqual([[6, 3], [], []]);
    const order = await stack.staffOrder(placed.orderNo);
    expect(order).toMatchObject({
      payment: 'paid',
      fulfilment: 'delivered',
      amountFen: 120,
      ordered: 6,
      delivered: 6,
    });
    expect(earned(order)).toEqual([
      ['District reseller', 36],
      ['City reseller', 12],
      ['Province reseller', 6],
      ['Operator', 66],
    ]);
    expect(steps(order, 'order')).toEqual(['order_placed', 'order_paid', 'order_delivered']);
    expect(steps(order, 'print-dispatch')).not.toEqual([]);
    expect(await stack.sandbox.payment(placed.payParams.package)).toMatchObject({
      totalFen: 120,
      refundedFen: 0,
    });
  });

  it('prints in the other store although the notification is lost', async () => {
    const document = await customer.upload(await pdf(1));
    const placed = await customer.orderPrint(stack.printers[2].code, document.id);

    await stack.sandbox.pay(placed.payParams.package, 0);

    await eventually(async () =>
      expect(await customer.api.get(`/v1/orders/${placed.orderNo}`)).toMatchObject({
        fulfilment: 'delivered',
      }),
    );
    expect(await stack.printouts(2)).toEqual([1]);
  });

  it('prints a Word file and a photo as they were previewed and priced, and then deletes them', async () => {
    const chapters = ['第一章', '第二章', '第三章', '第四章'].map((text) => paragraph(text));
    const word = docx(chapters.join('<w:p><w:r><w:br w:type="page"/></w:r></w:p>'));
    const red = { width: 300, height: 400, channels: 3, background: 'red' } as const;
    const photo = await sharp({ create: red }).jpeg().toBuffer();
    const thesis = await customer.upload({ name: '论文.docx', content: new Blob([word]) });
    const picture = await customer.upload({ name: 'IMG_1.jpg', content: new Blob([photo]) });
    expect(thesis).toMatchObject({ pages: 4, notices: [{ code: 'font_replaced' }] });
    const { code, outputDir } = stack.printers[1];
    const quoteAt = (machineCode: string) =>
      customer.api.post<{ id: string; printFileId: string }>('/v1/quotes', {
        ...{ machineCode, paper: 'A3', colour: true, duplex: true },
        items: [{ documentId: thesis.id, pages: '1－2，4' }, { documentId: picture.id }],
      });

    await expect(quoteAt(stack.printers[2].code)).rejects.toMatchObject({
      code: 'option_not_offered',
    });
    const quote = await quoteAt(code);
    expect(quote).toMatchObject({ impressions: 4, sheets: 3, amountFen: 3 * 40 + 180 });
    const { previews } = await customer.api.get<{ previews: { url: string }[] }>(
      `/v1/print-files/${quote.printFileId}/previews`,
    );
    expect(previews).toHaveLength(5);
    const shown = await Sheet.of(Buffer.from(await (await fetch(previews[4].url)).arrayBuffer()));
    expect(isRed(shown.colourAt(0.5, 0.5))).toBe(true);

    const { orderNo, payParams } = await customer.order({ quoteId: quote.id });
    await stack.sandbox.pay(payParams.package);
    expect(await stack.settled(orderNo)).toMatchObject({ fulfilment: 'delivered', delivered: 4 });
    const [job, ...others] = readdirSync(outputDir);
    const printed = readFileSync(join(outputDir, job));
    const ticket = readFileSync(join(outputDir, '../tickets', job.replace(/pdf$/, 'json')), 'utf8');
    expect(others).toEqual([]);
    expect(await wordsOn(printed)).toEqual(['第一章', '第二章', '第四章', '', '']);
    expect(isRed((await lookAt(printed, 5)).colourAt(0.5, 0.5))).toBe(true);
    expect(JSON.parse(ticket)).toMatchObject({
      media: expect.stringContaining('a3'),
      sides: 'two-sided-long-edge',
      colourMode: 'color',
    });

    await eventually(async () => {
      const deleted = await fetch(`${stack.gatewayUrl}/v1/orders/${orderNo}/files`, {
        method: 'DELETE',
        headers: { authorization: `Bearer ${customer.api.token}` },
      });
      expect(await deleted.json()).toEqual({ keptForOrders: [] });
    });
    expect((await fetch(previews[4].url)).status).toBe(404);
    await expect(quoteAt(code)).rejects.toMatchObject({ code: 'document_deleted' });
  });

  it('refunds ¥3 and shares ¥7 when the board jams after seven coins, and stops its sales', async () => {
    const { code, imei } = stack.boards[1];
    await stack.sandbox.adjustBoard(imei, { jamAfter: 7 });
    const placed = await customer.orderCoins(code, 10);

    await stack.sandbox.pay(placed.payParams.package);

    expect(earned(await stack.settled(placed.orderNo))?.map(([, fen]) => fen)).toEqual([
      210, 70, 35, 385,
    ]);
    await eventually(async () =>
      expect(await customer.api.get(`/v1/orders/${placed.orderNo}`)).toMatchObject({
        payment: 'partly_refunded',
        fulfilment: 'partial',
        delivered: 7,
        refundedFen: 300,
      }),
    );
    expect(await stack.sandbox.payment(placed.payParams.package)).toMatchObject({
      totalFen: 1_000,
      refundedFen: 300,
    });
    await expect(customer.orderCoins(code, 10)).rejects.toMatchObject({
      status: 409,
      code: 'machine_unavailable',
    });
  });

  it("hides one customer's order and document from another", async () => {
    const document = await customer.upload(await pdf(1));
    const { orderNo } = await customer.orderPrint(stack.printers[1].code, document.id);
    const other = await stack.logIn('second');

    for (const attempt of [
      () => other.api.get(`/v1/orders/${orderNo}`),
      () => other.api.get(`/v1/documents/${document.id}`),
      () => other.api.post(`/v1/documents/${document.id}/complete`, {}),
      () => other.orderPrint(stack.printers[1].code, document.id),
    ]) {
      await expect(attempt()).rejects.toMatchObject({ status: 404 });
    }
  });

  it('refuses a file that cannot be printed before any money is asked for', async () => {
    const document = await customer.upload({
      name: 'a.pdf',
      content: new Blob([Uint8Array.of(0, 1, 2, 3)]),
    });

    expect(document).toMatchObject({
      status: 'refused',
      refusal: { code: 'unsupported_format' },
    });
    await expect(customer.orderPrint(stack.printers[1].code, document.id)).rejects.toMatchObject({
      status: 409,
    });
  });

  it('rotates a sticker only with a reason and a confirmation, and audits it', async () => {
    const { code } = stack.printers[1];
    const owner = new Client(stack.adminUrl, stack.adminToken);
    const rotate = (body: object) => owner.post('machines/printer-a2/rotate-sticker', body);
    const reason = 'The sticker was copied';

    expect((await rotate({})).status).toBe(400);
    const { confirmation } = (await rotate({ reason })).body;
    expect(await customer.api.get(`/v1/machines/${code}`)).toMatchObject({ kind: 'printer' });
    expect((await rotate({ reason, confirmation })).status).toBe(200);

    await expect(customer.api.get(`/v1/machines/${code}`)).rejects.toMatchObject({
      code: 'sticker_replaced',
    });
    expect(JSON.stringify(await stack.staff.get('/admin/v1/audit'))).toContain(reason);
  });
});

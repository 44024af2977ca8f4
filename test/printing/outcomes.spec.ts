import { eventually } from '#test/eventually';
import { countPages } from '#test/pdf';
import { type Chain, openChain, PATIENT, takenBy } from './chain.js';
import { closeStores, UNHURRIED } from './store.js';

const GROUNDS = { reason: 'The clerk looked', evidence: 'The tray' };

let chain: Chain;
let store: Awaited<ReturnType<Chain['open']>>;
beforeAll(async () => {
  chain = await openChain();
  await chain.setPolicy({ reassignAfterSeconds: 1 });
  store = await chain.open(['paper', 'jam', 'forgetful', 'twin', 'spare']);
  await store.startAgent(UNHURRIED);
});
afterAll(async () => {
  await closeStores();
  await chain.close();
});

const printerNamed = (name: string) => store.printers.find(({ queueName }) => queueName === name);

it.concurrent(
  'an empty tray shows as waiting for paper, and the next customer can cancel',
  async () => {
    const printer = printerNamed('paper');
    const [stalled, behind] = [await chain.place(printer), await chain.place(printer)];
    printer.behave({ emptyAfterImpressions: 1 });
    await stalled.pay();
    await stalled.expect({
      fulfilment: 'in_progress',
      progress: { printed: 1, holdup: 'no_paper' },
    });
    await stalled.expectAlert('print_stalled');
    await behind.pay();
    await behind.expect({ progress: { jobsAhead: 1, holdup: 'no_paper', cancellable: true } });

    await expect(stalled.post('cancel')).rejects.toMatchObject({ code: 'already_printing' });
    await behind.post('cancel');
    printer.behave({});

    await behind.expectEnd(0);
    await stalled.expectEnd(3);
    expect(takenBy(printer)).toEqual([stalled.file()]);
  },
);

it.concurrent('a jam after 2 of 5 sides earns 2 and refunds 3', async () => {
  const printer = printerNamed('jam');
  printer.behave({ abortAfterImpressions: 2 });

  const sale = await chain.buy(printer, 5);

  await sale.expectEnd(2);
  expect(takenBy(printer)).toEqual([sale.file()]);
});

it.concurrent(
  'a job that the printer forgot is reprinted by staff, from the first missing side',
  async () => {
    const printer = printerNamed('forgetful');
    printer.behave({ holdAfterImpressions: 2 });
    const sale = await chain.buy(printer, 5);
    await sale.expect({ progress: { printed: 2 } });
    await printer.resume();
    printer.behave({});
    await sale.expectStaffView({
      fulfilment: 'review',
      actions: expect.arrayContaining(['retry']),
    });
    const path = `orders/${sale.orderNo}/retry`;
    expect((await chain.owner.post(path, { ...GROUNDS, delivered: 1 })).body.code).toBe(
      'invalid_count',
    );

    const body = await eventually(() => chain.owner.prepare(path, { ...GROUNDS, delivered: 2 }));
    expect((await chain.owner.post(path, body)).status).toBeLessThan(300);

    await sale.expectEnd(5);
    expect(takenBy(printer)).toEqual([sale.file(1), sale.file(2)]);
    expect(await Promise.all(printer.printed().map(countPages))).toEqual([5, 3]);
    expect(await chain.owner.auditOf(sale.orderNo)).toContainEqual(
      expect.objectContaining({ action: 'order.retry', reason: GROUNDS.reason }),
    );
  },
);

it.concurrent(
  "a dead printer's job moves to the spare that the customer names, and only there",
  async () => {
    const [printer, spare] = [printerNamed('twin'), printerNamed('spare')];
    const sale = await chain.place(printer);
    await printer.pause();
    await chain.platform.expectReason(printer.id, 'offline');
    await sale.pay();
    await sale.expect({ progress: { stage: 'queued', holdup: 'offline', reassignable: true } });
    expect((await sale.get('spares')).spares).toContainEqual({
      machineId: spare.id,
      name: 'spare',
    });

    await sale.post('reassign', { machineId: spare.id });
    await printer.resume();

    expect(await sale.expectEnd(3)).toMatchObject({ machineName: 'spare', round: 2 });
    const next = await chain.buy(printer);
    await next.expectEnd(3);
    expect([takenBy(printer), takenBy(spare)]).toEqual([[next.file()], [sale.file()]]);
  },
);

it.concurrent(
  'a store that is cut off in mid-job prints on, and reports when it returns',
  async () => {
    const island = await chain.open(['whole', 'jammed']);
    const [whole, jammed] = island.printers;
    for (const printer of island.printers) printer.behave({ holdAfterImpressions: 1 });
    await island.startAgent(UNHURRIED);
    const sales = [await chain.buy(whole), await chain.buy(jammed)];
    for (const sale of sales) await sale.expect({ progress: { printed: 1 } });

    for (const line of Object.values(island.lines)) line.silence();
    whole.behave({});
    jammed.behave({ abortAfterImpressions: 2 });
    await eventually(
      () => expect(island.journal().filter(({ outcome }) => outcome)).toHaveLength(2),
      PATIENT,
    );
    // Nothing is guessed meanwhile, and nobody may print it again.
    for (const sale of sales) {
      const silenceEnds = 'UPDATE job SET deadline_at = now() WHERE order_no = $1';
      await chain.platform.dispatch.database.query(silenceEnds, [sale.orderNo]);
      await sale.expectStaffView({
        fulfilment: 'review',
        payment: 'paid',
        actions: ['complete', 'refund'],
      });
    }
    island.reconnect();

    await sales[0].expectEnd(3);
    await sales[1].expectEnd(2);
    expect(island.printers.map(takenBy)).toEqual(sales.map((sale) => [sale.file()]));
    await eventually(() => expect(island.journal()).toEqual([]), PATIENT);
  },
);

it.concurrent(
  'a revoked agent is cut off, and its replacement prints what was waiting',
  async () => {
    const old = await chain.open();
    const { printer } = old;
    await old.startAgent();
    const sale = await chain.place(printer);
    expect((await chain.owner.confirm(`agents/${old.agentId}/revoke`)).status).toBeLessThan(300);
    await sale.pay();
    await sale.expect({ progress: { stage: 'queued' } });
    await chain.platform.expectReason(printer.id, 'not_set_up');
    expect(takenBy(printer)).toEqual([]);

    const { agentId, settings } = await chain.secondComputer(old);
    await old.startAgent(settings);
    const binding = { agentId, queueName: printer.queueName };
    expect((await chain.owner.put(`printers/${printer.id}/binding`, binding)).status).toBe(200);

    await sale.expectEnd(3);
    expect(takenBy(printer)).toEqual([sale.file()]);
  },
);

import { eventually } from '#test/eventually';
import { type Chain, copyOf, openChain, PATIENT, takenBy } from './chain.js';
import { closeStores, UNHURRIED } from './store.js';

jest.setTimeout(180_000);

let chain: Chain;
beforeAll(async () => void (chain = await openChain()));
afterEach(closeStores);
afterAll(() => chain.close());

it('prints at nine printers in three stores at once, at each in turn, and nowhere else', async () => {
  // The same names everywhere, so that only the binding tells the printers apart.
  const stores = await Promise.all([1, 2, 3].map(() => chain.open(['前台', 'left', 'right'])));
  stores[2].lines.wss.cut();
  const printers = stores.flatMap((store) => store.printers);
  for (const printer of printers) printer.behave({ holdAfterImpressions: 1 });
  await Promise.all(stores.map((store) => store.startAgent(UNHURRIED)));

  const queues = await Promise.all(
    printers.map(async (printer) => {
      const first = await chain.buy(printer, 2);
      await first.expect({ progress: { stage: 'printing', printed: 1 } });
      return { printer, first, second: await chain.buy(printer, 3) };
    }),
  );

  // Nine jobs are now in nine printers together, and nine wait behind them.
  for (const { printer, first, second } of queues) {
    await second.expect({ progress: { stage: 'queued', jobsAhead: 1 } });
    await first.expect({ fulfilment: 'in_progress' });
    expect(takenBy(printer)).toEqual([first.file()]);
  }
  for (const printer of printers) printer.behave({});

  for (const { printer, first, second } of queues) {
    await first.expectEnd(2);
    await second.expectEnd(3);
    expect(takenBy(printer)).toEqual([first.file(), second.file()]);
  }
  expect(new Set(printers.flatMap(takenBy)).size).toBe(18);
  await eventually(() =>
    expect(stores.flatMap((store) => [...store.journal(), ...store.downloads()])).toEqual([]),
  );
  await eventually(async () => {
    const { body } = await chain.owner.get('agents');
    const links = stores.map(({ agentId }) => body.items.find(({ id }) => id === agentId).link);
    expect(links).toEqual(['leaf', 'leaf', 'https']);
  }, PATIENT);
});

it('prints each job once with a copy of the agent, and a second agent, on the same printer', async () => {
  const store = await chain.open();
  const { printer } = store;
  const eager = { HEARTBEAT_MS: '300', LEASE_POLL_MS: '50' };
  await store.startAgent(eager);
  await store.startAgent({ ...eager, ...(await copyOf(store)) });
  await store.startAgent({ ...eager, ...(await chain.secondComputer(store)).settings });

  const sales = await Promise.all([1, 2, 3, 4].map(() => chain.buy(printer, 2)));

  for (const sale of sales) await sale.expectEnd(2);
  expect(takenBy(printer).sort()).toEqual(sales.map((sale) => sale.file()).sort());
  await eventually(async () => {
    const { body } = await chain.owner.get('alerts?state=open');
    expect(body.items).toMatchObject([{ kind: 'agent_duplicated', subject: store.agentId }]);
  }, PATIENT);
});

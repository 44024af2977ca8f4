import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { CENTRAL_SERVICES } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { samplesOf } from '#test/metrics';
import { type RunningStack, START_TIMEOUT_MS, startStack } from '#test/stack';
import type { Customer, PlacedOrder } from '../../cli/src/demo/customer.js';
import { MERCHANT } from '../../cli/src/demo/demo-data.js';
import { loadDemoFile } from '../../cli/src/demo/demo-file.js';
import { openidOf } from '../../sandbox/src/wechat/openid.js';
import { type Span, startCollector } from './collector.js';
import { PANEL_QUERIES, RULES } from './monitoring-files.js';
import { startPrometheus } from './prometheus.js';

// One stack, with all services in one process, sells coins and a print. Every test looks at that.

jest.setTimeout(START_TIMEOUT_MS);

const TELL_TALE = 'divorce-papers';
const PATIENCE = { timeoutMs: 60_000, intervalMs: 250 };

let collector: Awaited<ReturnType<typeof startCollector>>;
let prometheus: Awaited<ReturnType<typeof startPrometheus>>;
let stack: RunningStack;
let customer: Customer;
let metricsPorts: Record<string, number>;
let coins: PlacedOrder;
let print: PlacedOrder;

const readLog = (name: string) => readFileSync(join(stack.home, 'logs', `${name}.log`), 'utf8');

function linesOf(name: string) {
  const whole = readLog(name).match(/^\{.*\}$/gm) ?? [];
  return whole.map((line) => JSON.parse(line));
}

async function metricsOf(service: string) {
  return (await fetch(`http://127.0.0.1:${metricsPorts[service]}/metrics`)).text();
}

/** An increase needs a sample from before the sales. */
async function untilScraped() {
  await eventually(async () => {
    expect(await prometheus.query('up == 1')).toHaveLength(CENTRAL_SERVICES.length);
    expect(await prometheus.query('scanvend_payouts_total{model!~"unknown|other"}')).not.toEqual(
      [],
    );
  }, PATIENCE);
}

beforeAll(async () => {
  collector = await startCollector();
  stack = await startStack({
    env: {
      LOG_LEVEL: 'debug',
      METRICS_PORT: '0',
      OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
      OTEL_BSP_SCHEDULE_DELAY: '200',
    },
  });
  const serving = linesOf('fleet').filter(({ msg }) => msg === 'Serving metrics');
  metricsPorts = Object.fromEntries(serving.map(({ service, port }) => [service, port]));
  prometheus = await startPrometheus(Object.values(metricsPorts));

  customer = await stack.logIn('watched');
  const { content } = await loadDemoFile(undefined);
  const document = await customer.upload({ name: `${TELL_TALE}.pdf`, content });
  await customer.upload({ name: `${TELL_TALE}-broken.pdf`, content: content.slice(0, 100) });
  await stack.sandbox.adjustBoard(stack.boards[0].imei, { receiptCopies: 3 });
  await untilScraped();

  coins = await customer.orderCoins(stack.boards[0].code, 10);
  print = await customer.orderPrint(stack.printers[0].code, document.id);
  for (const { payParams } of [coins, print]) await stack.sandbox.pay(payParams.package, 2);
  for (const { orderNo } of [coins, print]) await stack.settled(orderNo);
});

afterAll(async () => {
  await prometheus?.stop();
  await stack?.stop();
  collector.close();
});

describe('logs', () => {
  const about = ({ orderNo }: PlacedOrder) =>
    linesOf('fleet').filter((line) => line.orderNo === orderNo && line.level !== 'debug');
  const servicesOf = (lines: { service: string }[]) => [...new Set(lines.map((l) => l.service))];

  it('follow coins by order number, and by command and IMEI once there is a command', async () => {
    const [{ imei }] = stack.boards;
    const { payouts } = await stack.sandbox.board(imei);
    const withCommand = about(coins).filter(
      (line) => line.commandId === payouts[0].id && line.imei === imei,
    );

    expect(servicesOf(about(coins))).toEqual(expect.arrayContaining(['gateway', 'payment']));
    expect(servicesOf(withCommand)).toEqual(
      expect.arrayContaining(['device-command', 'mqtt-bridge', 'order', 'settlement']),
    );
  });

  it.each([
    ['request', { service: 'gateway', work: 'POST /v1/orders' }],
    ['payment', { service: 'payment', step: 'payment_received' }],
    ['confirmed publish', { service: 'mqtt-bridge', work: 'rpc.mqtt-bridge.SendToBoard' }],
    ['receipt', { service: 'device-command', step: 'receipt_accepted' }],
    ['earnings', { service: 'settlement', step: 'earnings_booked' }],
  ])('have a line for the %s of coins', (_what, line) => {
    expect(about(coins)).toContainEqual(expect.objectContaining(line));
  });

  it('say what was refused, at the gateway and at the service that refused it', async () => {
    expect(about(coins).filter(({ refusal }) => refusal)).toEqual([]);

    await expect(customer.api.post(`/v1/orders/${coins.orderNo}/cancel`, {})).rejects.toThrow();

    await eventually(() =>
      expect(about(coins).filter(({ refusal }) => refusal)).toMatchObject([
        { service: 'order', work: 'rpc.order.CancelOrder', refusal: 'order_finished' },
        { service: 'gateway', work: 'POST /v1/orders/:orderNo/cancel', refusal: 'order_finished' },
      ]),
    );
  });

  it("follow a print by order number and job, and into the store's agent", () => {
    const { jobId } = about(print).find(({ step }) => step === 'job_queued');
    const withJob = about(print).filter((line) => line.jobId === jobId);
    const { attemptId } = withJob.at(-1);

    expect(jobId).toMatch(/^[\da-f-]{36}$/);
    expect(servicesOf(withJob)).toEqual(
      expect.arrayContaining(['print-dispatch', 'order', 'settlement']),
    );
    return eventually(() =>
      expect(linesOf('edge-agent-a')).toContainEqual(
        expect.objectContaining({ orderNo: print.orderNo, attemptId }),
      ),
    );
  });

  it("keep two sales' ids apart", () => {
    expect(about(print).filter((line) => line.commandId ?? line.imei)).toEqual([]);
    expect(about(coins).filter((line) => line.jobId ?? line.attemptId)).toEqual([]);
  });
});

describe('the trace', () => {
  /** Waits until the span with the earnings has come, and every span's parent with it. */
  function traceOf({ orderNo }: PlacedOrder) {
    return eventually(() => {
      const spans = collector.spansOf(orderNo);
      const ids = new Set(spans.map(({ spanId }) => spanId));
      expect(spans.map(nameOf)).toContain('settlement evt.order.completed');
      expect(spans.filter((span) => !ids.has(span.parentSpanId!)).map(nameOf)).toEqual([
        'order sale',
      ]);
      return spans;
    }, PATIENCE);
  }
  const nameOf = ({ service, name }: Span) => `${service} ${name}`;

  /** The way from below the root down to each span. */
  function pathsOf(spans: Span[]) {
    const pathTo = (span: Span): string[] => {
      const parent = spans.find(({ spanId }) => spanId === span.parentSpanId);
      return parent ? [...pathTo(parent), nameOf(span)] : [];
    };
    return spans.map(pathTo);
  }

  const ORDERED = [
    'gateway POST /v1/orders',
    'order rpc.order.PlaceOrder',
    'payment rpc.payment.Prepay',
  ];
  const PAID = [expect.stringMatching(/^payment POST /), 'order evt.payment.succeeded'];
  const EARNED = ['order evt.fulfilment.finished', 'settlement evt.order.completed'];

  it('of coins runs from the order, through the command and the receipt, to the earnings', () =>
    eventually(async () => {
      const paths = pathsOf(await traceOf(coins));
      for (const path of [
        ORDERED,
        [
          ...PAID,
          'device-command evt.fulfilment.requested.coins',
          'mqtt-bridge rpc.mqtt-bridge.SendToBoard',
        ],
        ['device-command evt.board.message_received', ...EARNED],
      ]) {
        expect(paths).toContainEqual(path);
      }
    }));

  it("of a print runs from the order, through the agent's calls, to the earnings", () =>
    eventually(async () => {
      const paths = pathsOf(await traceOf(print));
      for (const path of [
        ORDERED,
        [...PAID, 'print-dispatch evt.fulfilment.requested.print'],
        ['print-dispatch up.print-dispatch.LeaseJob'],
        ['print-dispatch up.print-dispatch.PassGate'],
        ['print-dispatch up.print-dispatch.ReportAttempt', ...EARNED],
      ]) {
        expect(paths).toContainEqual(path);
      }
    }));

  it('is one for each sale, and the logs give its id', async () => {
    const traceIds = new Set<string>();
    for (const order of [coins, print]) {
      const logged = linesOf('fleet').filter((line) => line.orderNo === order.orderNo);
      const own = new Set([...(await traceOf(order)), ...logged].map(({ traceId }) => traceId));
      expect([...own]).toEqual([expect.stringMatching(/^[\da-f]{32}$/)]);
      traceIds.add([...own][0]);
    }
    expect(traceIds.size).toBe(2);
  });
});

describe('metrics', () => {
  it('count each payment, confirmation and payout once, whatever was repeated', () =>
    eventually(async () => {
      const payment = samplesOf(await metricsOf('payment'));
      const boards = samplesOf(await metricsOf('device-command'));
      const paidBy = (source: string) =>
        payment[`notification_delay_seconds_count{source="${source}"}`];

      expect(paidBy('notification') + paidBy('query')).toBe(2);
      expect(boards).toMatchObject({
        device_confirmation_seconds_count: 1,
        'receipts_total{verdict="accepted"}': 1,
      });
      expect(boards['receipts_total{verdict="repeat"}']).toBeGreaterThanOrEqual(2);
      expect(samplesOf(await metricsOf('print-dispatch')).device_confirmation_seconds_count).toBe(
        1,
      );
    }));

  it('pass promtool, and are not served on a public port', async () => {
    for (const service of CENTRAL_SERVICES) {
      const input = await metricsOf(service);
      const { all } = await execa('promtool', ['check', 'metrics'], { input, all: true });
      expect({ service, all }).toEqual({ service, all: '' });
    }
    expect((await fetch(`${stack.gatewayUrl}/metrics`)).status).toBe(404);
  });

  it('have every series and label that a rule or a panel names', async () => {
    for (const { expr } of [...RULES, ...PANEL_QUERIES]) {
      const selectors = expr.match(/\b(scanvend|process|nodejs)_\w+(\{.*?\})?/g)!;
      const grouped = [...expr.matchAll(/by \((.+?)\)/g)].flatMap(([, by]) => by.split(', '));
      for (const selector of selectors) {
        // After a scrape that took over its second, a target has no series until the next.
        await eventually(async () => {
          const [first] = await prometheus.query(selector);
          expect({ selector, labels: first && Object.keys(first.metric) }).toEqual({
            selector,
            labels: expect.arrayContaining(grouped),
          });
        }, PATIENCE);
      }
    }
  });

  it('give each panel data, with the labels of its legend', async () => {
    for (const { expr, legendFormat } of PANEL_QUERIES) {
      const legend = [...legendFormat.matchAll(/{{(\w+)}}/g)].map(([, label]) => label);
      await eventually(async () => {
        const found = (await prometheus.query(expr)).find(({ value }) => value[1] !== 'NaN');
        expect({ expr, labels: found && Object.keys(found.metric) }).toEqual({
          expr,
          labels: expect.arrayContaining(legend),
        });
      }, PATIENCE);
    }
  });

  it('meet no condition of an alert', () =>
    eventually(async () => {
      for (const { alert, expr } of RULES) {
        expect({ alert, met: await prometheus.query(expr) }).toEqual({ alert, met: [] });
      }
    }, PATIENCE));
});

it('keeps file names and secrets out of logs, spans and metrics', async () => {
  const keysDir = join(stack.home, 'keys');
  const keys = readdirSync(keysDir, { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .flatMap(({ name }) => readFileSync(join(keysDir, name), 'utf8').match(/[\w+/-]{32,}/g) ?? []);
  const secrets = [
    ...[TELL_TALE, stack.adminToken, stack.platformToken, coins.payParams.package.split('=')[1]],
    ...stack.consoleLogins.map(({ password }) => password),
    ...stack.spareBoards.map(({ secret }) => secret),
    openidOf(MERCHANT.appId, 'watched'),
    ...keys,
  ];
  const told = [
    ...['fleet', 'edge-agent-a'].map(readLog),
    ...collector.bodies,
    ...(await Promise.all(CENTRAL_SERVICES.map(metricsOf))),
  ].join('\n');

  expect(keys.length).toBeGreaterThan(5);
  expect(secrets.filter((secret) => told.includes(secret))).toEqual([]);
  expect(told).not.toMatch(/Bearer |eyJ[\w-]{20}|PRIVATE KEY|signature=|postgres:\/\//i);
});

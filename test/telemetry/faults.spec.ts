import { FulfilmentUncertain } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { scrape } from '#test/metrics';
import type { RunningService } from '#test/service';
import { openShop } from '../../services/order/test/shop.js';
import {
  enrol,
  POLICY,
  requestPrint,
  startDispatch,
} from '../../services/print-dispatch/test/fixtures.js';
import { useArcade } from '../boards/arcade.js';

const UNSENT = 'orders_timed_out_total{stage="unsent"}';
const UNANSWERED = 'orders_timed_out_total{stage="unanswered"}';
const payouts = (result: string) => `payouts_total{model="scripted",result="${result}"}`;

const arcade = useArcade({
  SWEEP_INTERVAL_MS: '20',
  COMMAND_RETRY_MS: '100',
  COMMAND_MAX_SENDS: '2',
  COMMAND_REVIEW_MS: '100',
});

const expectMetrics = (service: RunningService, expected: Record<string, number>) =>
  eventually(async () => expect(await scrape(service)).toMatchObject(expected));

// Each test reads the counters of a replica that has just started.
describe('boards', () => {
  it("start at zero, a model's too, and count a jam as its failure", async () => {
    const board = await arcade.scripted();
    await arcade.restartService({ COMMAND_RETRY_MS: '60000' });
    expect(await scrape(arcade.service)).toMatchObject({
      [payouts('failed')]: 0,
      [UNANSWERED]: 0,
      'receipts_total{verdict="repeat"}': 0,
      'command_publishes_total{result="failed"}': 0,
    });

    await arcade.buy(board.imei);
    await board.receipt((await board.expect('dispense')).id, 'jam', 3);

    await expectMetrics(arcade.service, { [payouts('failed')]: 1, [payouts('delivered')]: 0 });
  });

  it('count silence once, though the board answers after all', async () => {
    await arcade.restartService();
    const board = await arcade.scripted();
    const orderNo = await arcade.buy(board.imei);
    await arcade.uncertain(orderNo);

    await board.receipt((await board.expect('dispense')).id, 'ok', 10);

    await expectMetrics(arcade.service, {
      device_confirmation_seconds_count: 1,
      [UNANSWERED]: 1,
      [payouts('uncertain')]: 1,
      [payouts('delivered')]: 0,
    });
  });

  it('count an order that expires unsent', async () => {
    await arcade.restartService();
    const { imei } = await arcade.register();

    await arcade.buy(imei, 10, { waitSeconds: 1 });

    await expectMetrics(arcade.service, { [UNSENT]: 1, [UNANSWERED]: 0 });
  });

  it('count the commands that the broker did not confirm', async () => {
    await arcade.restartService();
    const board = await arcade.scripted();
    await arcade.bridge.stop();

    await arcade.buy(board.imei);

    await expectMetrics(arcade.service, {
      'command_publishes_total{result="failed"}': 2,
      'command_publishes_total{result="ok"}': 0,
    });
  });

  it('have a bridge that says when the broker is gone', async () => {
    const bridge = await arcade.startBridge();
    await expectMetrics(bridge, { mqtt_up: 1 });

    await arcade.broker.stop();

    await expectMetrics(bridge, { mqtt_up: 0 });
  });
});

it('counts a print whose agent fell silent, and one that no agent took', async () => {
  const { bed } = arcade;
  const dispatch = await startDispatch(bed, { PRINT_GRANT_MS: '50', PRINT_SILENCE_MS: '100' });
  const { printerId, lease, passGate } = await enrol(bed);

  await requestPrint(bed, dispatch, { printerId });
  await passGate((await lease())!.attemptId);
  await expectMetrics(dispatch, { [UNANSWERED]: 1, [UNSENT]: 0 });

  await requestPrint(bed, dispatch, { printerId, policy: { ...POLICY, waitSeconds: 1 } });
  await expectMetrics(dispatch, { [UNANSWERED]: 1, [UNSENT]: 1 });
});

describe('an order in review', () => {
  let shop: Awaited<ReturnType<typeof openShop>>;
  beforeAll(async () => void (shop = await openShop()));
  afterAll(() => shop.bed.close());

  it('is shown with its wait until a result closes it', async () => {
    const { bed, service } = shop;
    const orderNo = await shop.paidPrint();
    const doubt = { orderNo, round: 1, reason: 'Silence', atLeast: 0, ended: false };
    await bed.deliver(service, FulfilmentUncertain, doubt);
    await service.database.query(`UPDATE orders SET waiting_since = now() - interval '1 hour'`);

    const samples = await scrape(service);
    expect(samples.orders_in_review).toBe(1);
    expect(samples.review_wait_seconds).toBeGreaterThanOrEqual(3_600);

    await shop.finishPrint(orderNo, { delivered: 22 });
    await expectMetrics(service, { orders_in_review: 0, review_wait_seconds: 0 });
  });
});

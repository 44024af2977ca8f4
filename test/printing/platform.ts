import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import {
  Documents,
  FulfilmentFinished,
  FulfilmentUncertain,
  PrintFulfilment,
  PrintRequested,
  recordsOf,
} from '#libs/contracts';
import { type Environment, sha256Hex } from '#libs/runtime';
import { hubSettings } from '#test/enrolment';
import { eventually } from '#test/eventually';
import { makePrintFile } from '#test/print-file';
import { TestBed } from '#test/service';
import { gateway } from '../../services/gateway/src/index.js';
import { printDispatch } from '../../services/print-dispatch/src/index.js';
import { POLICY } from '../../services/print-dispatch/test/fixtures.js';

export const TENANT_ID = 'tenant';

export type Platform = Awaited<ReturnType<typeof startPlatform>>;

/** print-dispatch and the gateway on a real hub, with the test as the order and document services. */
export async function startPlatform(settings: Environment = {}) {
  const bed = await TestBed.create();
  const start = (overrides: Environment) =>
    bed.start(printDispatch, {
      ...hubSettings(bed.hub),
      ...settings,
      ...overrides,
    });
  let dispatch = await start({});
  const { url: gatewayUrl } = await bed.start(gateway, {
    PORT: '0',
    SESSION_KEY: 'a7'.repeat(32),
    RATE_LIMIT_PER_MINUTE: '100000',
    ENROL_RATE_LIMIT_PER_MINUTE: '100000',
  });

  const files = new Map<string, () => Buffer | Promise<Buffer>>();
  const fileServer = createServer(async (request, response) => {
    response.end(await files.get(request.url!.slice(1))!());
  });
  await once(fileServer.listen(0, '127.0.0.1'), 'listening');
  const { port } = fileServer.address() as AddressInfo;
  await bed.answer(Documents.signDownload, ({ fileId }) => ({
    url: `http://127.0.0.1:${port}/${fileId}`,
  }));

  /** A paid order. `serve` stands between its PDF and each download. */
  async function order(
    printerId: string,
    pages = 1,
    serve = (pdf: Buffer): Buffer | Promise<Buffer> => pdf,
    layout = {},
  ) {
    const pdf = await makePrintFile(pages, layout);
    const fileId = randomUUID();
    const orderNo = fileId.replaceAll('-', '').slice(0, 22).toUpperCase();
    const sha256 = sha256Hex(pdf);
    files.set(fileId, () => serve(pdf));
    const request = {
      orderNo,
      round: 1,
      tenantId: TENANT_ID,
      printerId,
      fileId,
      sha256,
      impressions: pages,
      policy: POLICY,
      ...layout,
    };
    await bed.send(PrintRequested, request);

    const results = () => bed.events(FulfilmentFinished, { orderNo });
    const doubts = () => bed.events(FulfilmentUncertain, { orderNo });
    const steps = async () =>
      (await bed.bus.demand(recordsOf('print-dispatch').listSteps, { orderNo })).steps;
    const stepNames = async () => (await steps()).map(({ name }) => name);
    return {
      pdf,
      request,
      results,
      doubts,
      steps,
      stepNames,
      result: () => eventually(() => theOne(results())),
      doubt: () => eventually(() => theOne(doubts())),
      reaches: (step: string) => eventually(async () => expect(await stepNames()).toContain(step)),
    };
  }

  return {
    bed,
    gatewayUrl,
    order,
    get dispatch() {
      return dispatch;
    },
    async restartDispatch(overrides: Environment = {}) {
      await dispatch.stop();
      dispatch = await start(overrides);
    },
    expectReason: (deviceId: string, reason: string | undefined) =>
      eventually(async () => {
        const request = { tenantId: TENANT_ID, deviceId };
        const answer = await bed.bus.demand(PrintFulfilment.checkDevice, request);
        expect(answer.unavailableReason).toBe(reason);
      }),
    async close() {
      fileServer.close().closeAllConnections();
      await bed.close();
    },
  };
}

function theOne<T>(items: T[]): T {
  expect(items).toHaveLength(1);
  return items[0]!;
}

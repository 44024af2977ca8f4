import { dirname } from 'node:path';
import type { Browser } from 'playwright-core';
import { launchBrowser } from '#test/browser';
import { type RunningStack, START_TIMEOUT_MS, startStack } from '#test/stack';
import { MERCHANT } from '../../cli/src/demo/demo-data.js';
import { type Behaviour, writeBehaviour } from '../../sandbox/src/printer/behaviour.js';
import { StaffClient } from '../console/staff-client.js';
import { Phone } from './phone.js';

const PHONE = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: process.env.SCREENSHOTS_DIR ? 2 : 1,
  isMobile: true,
  hasTouch: true,
  reducedMotion: 'reduce',
} as const;

/** The stack and the browser that all scenarios share. */
class World {
  stack!: RunningStack;
  browser!: Browser;
  readonly phones: Phone[] = [];

  /** The demo tenant's owner. */
  get staff() {
    return new StaffClient(this.stack.adminUrl, this.stack.adminToken);
  }

  async phone(language?: 'en') {
    const phone = new Phone(await this.browser.newContext(PHONE), this.stack, language);
    this.phones.push(phone);
    return phone;
  }
}

export const world = new World();

export const board = (index = 0) => world.stack.boards[index];
export const printer = (index = 0) => world.stack.printers[index];
export const coinsOut = async () => (await world.stack.sandbox.board(board().imei)).out;
export const behave = (how: Behaviour) => writeBehaviour(dirname(printer().outputDir), how);

/** Starts the world for a spec file. After each test it mends the devices, and checks the phones. */
export function useWorld() {
  jest.setTimeout(START_TIMEOUT_MS);
  beforeAll(async () => {
    world.stack = await startStack({ env: { HEARTBEAT_MS: '1000' } });
    world.browser = await launchBrowser();
  });
  afterEach(async () => {
    await world.stack.sandbox.adjustBoard(board().imei, { state: 'ready', jamAfter: null });
    await world.stack.sandbox.adjustMerchant(MERCHANT.mchId, { refunds: 'succeed' });
    behave({});
    const used = world.phones.splice(0);
    await Promise.all(used.map(({ context }) => context.close()));
    expect(used.flatMap(({ faults }) => faults)).toEqual([]);
  });
  afterAll(async () => {
    await world.browser?.close();
    await world.stack?.stop();
  });
}

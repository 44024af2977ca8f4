import type { IClientOptions } from 'mqtt';
import {
  AlertRaised,
  Boards,
  CoinFulfilment,
  CoinsRequested,
  FulfilmentFinished,
  FulfilmentUncertain,
  recordsOf,
} from '#libs/contracts';
import type { Environment } from '#libs/runtime';
import { eventually } from '#test/eventually';
import { startBroker, type TestBroker } from '#test/mosquitto';
import { type RunningService, TestBed } from '#test/service';
import { tempDir } from '#test/temp';
import { SimulatedBoard } from '../../sandbox/src/index.js';
import { deviceCommand } from '../../services/device-command/src/index.js';
import { SigningBus } from '../../services/device-command/src/logins/signing-bus.js';
import { mqttBridge } from '../../services/mqtt-bridge/src/index.js';
import { type Login, ScriptedBoard } from './scripted-board.js';

export const TENANT = 'tenant-1';
const POLICY = { waitSeconds: 120, receiptLimitSeconds: 86_400 };
export const BRIDGE_KEY = 'b7'.repeat(32);

/** For calling the bridge as `device-command` does. */
export const signingBus = ({ link }: TestBed) =>
  new SigningBus(link, { bridgeKey: BRIDGE_KEY } as never);

/** Both services on real PostgreSQL, NATS and Mosquitto. The test plays `order` and the boards. */
export class Arcade {
  bed!: TestBed;
  broker!: TestBroker;
  bridge!: RunningService;
  service!: RunningService;
  private serial = 0;
  private readonly cleanUps: (() => void)[] = [];

  constructor(private readonly settings: Environment = {}) {}

  async open() {
    [this.bed, this.broker] = await Promise.all([TestBed.create(), startBroker()]);
    this.bridge = await this.startBridge();
    this.service = await this.startService();
  }

  async close() {
    for (const cleanUp of this.cleanUps) cleanUp();
    await this.bed.close();
    await this.broker.stop();
  }

  startBridge(overrides: Environment = {}) {
    return this.bed.start(mqttBridge, {
      BRIDGE_KEY,
      MQTT_URL: this.broker.url,
      MQTT_USERNAME: this.broker.bridgeUsername,
      MQTT_PASSWORD: this.broker.bridgePassword,
      ...this.settings,
      ...overrides,
    });
  }

  startService(overrides: Environment = {}) {
    return this.bed.start(deviceCommand, { BRIDGE_KEY, ...this.settings, ...overrides });
  }

  async restartService(overrides: Environment = {}) {
    await this.service.stop();
    this.service = await this.startService(overrides);
  }

  newImei() {
    return String(860_000_000_000_000 + ++this.serial);
  }

  async register(imei = this.newImei(), tenantId = TENANT): Promise<Login> {
    const { secret } = await this.bed.bus.demand(Boards.registerBoard, { imei, tenantId });
    return { imei, secret, mqttUrl: this.broker.url };
  }

  setDisabled(imei: string, disabled: boolean) {
    return this.bed.bus.demand(Boards.setBoardDisabled, { imei, tenantId: TENANT, disabled });
  }

  async connect(login: Login, overrides?: IClientOptions) {
    const board = await ScriptedBoard.connect(login, overrides);
    this.cleanUps.push(() => board.cut());
    return board;
  }

  /** A scripted board that has said hello. */
  async scripted(login?: Login) {
    const board = await this.connect(login ?? (await this.register()));
    await board.hello();
    await this.expectReason(board.imei, undefined);
    return board;
  }

  async simulated() {
    const login = await this.register();
    const board = new SimulatedBoard({ ...login, dir: tempDir('board') });
    this.cleanUps.push(() => board.stop());
    await this.expectReason(login.imei, undefined);
    return { board, imei: login.imei };
  }

  async reason(deviceId: string, tenantId = TENANT) {
    const answer = await this.bed.bus.demand(CoinFulfilment.checkDevice, { tenantId, deviceId });
    return answer.unavailableReason;
  }

  expectReason(imei: string, reason: string | undefined) {
    return eventually(async () => expect(await this.reason(imei)).toBe(reason));
  }

  request(imei: string, coins = 10, policy: Partial<typeof POLICY> = {}) {
    const orderNo = `T${String(++this.serial).padStart(21, '0')}`;
    return { orderNo, round: 1, tenantId: TENANT, imei, coins, ...POLICY, ...policy };
  }

  /** Resolves with the order number once the command is recorded. */
  async buy(imei: string, coins = 10, policy: Partial<typeof POLICY> = {}) {
    const request = this.request(imei, coins, policy);
    await this.bed.deliver(this.service, CoinsRequested, request);
    return request.orderNo;
  }

  /** Waits for the order's one and only result. */
  finished(orderNo: string) {
    return eventually(() => {
      const events = this.bed.events(FulfilmentFinished, { orderNo });
      expect(events).toHaveLength(1);
      return events[0]!;
    });
  }

  uncertain(orderNo: string) {
    return eventually(() => {
      const events = this.bed.events(FulfilmentUncertain, { orderNo });
      expect(events).toHaveLength(1);
      return events[0]!;
    });
  }

  /** Waits for the outbox to empty, so that an event which has not been seen was not emitted. */
  async settle() {
    await eventually(async () => {
      expect(await this.rows('SELECT FROM outbox WHERE sends = 0')).toEqual([]);
    });
    await this.bed.link.connection.flush();
  }

  async results(orderNo: string) {
    await this.settle();
    return this.bed.events(FulfilmentFinished, { orderNo });
  }

  async alerts(subject: string) {
    await this.settle();
    return this.bed.events(AlertRaised, { subject }).map(({ kind }) => kind);
  }

  async timeline(orderNo: string) {
    const { steps } = await this.bed.bus.demand(recordsOf('device-command').listSteps, { orderNo });
    return steps.map(({ name }) => name);
  }

  expectState(orderNo: string, state: string) {
    return eventually(async () => {
      const rows = await this.rows('SELECT state FROM command WHERE order_no = $1', orderNo);
      expect(rows).toEqual([{ state }]);
    });
  }

  receipts(id: string) {
    return this.rows('SELECT verdict, copies FROM receipt WHERE command_id = $1 ORDER BY id', id);
  }

  rows(statement: string, ...parameters: unknown[]) {
    return this.service.database.query<Record<string, unknown>>(statement, parameters);
  }
}

export function useArcade(settings?: Environment) {
  const arcade = new Arcade(settings);
  beforeAll(() => arcade.open());
  afterAll(() => arcade.close());
  return arcade;
}

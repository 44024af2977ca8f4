import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import colors from 'picocolors';
import { Bench } from '../board-check/bench.js';
import { COINS } from '../board-check/checks.js';
import { logInAsPlatform } from '../board-check/platform-login.js';
import { type Firmware, handSwitch, processSwitch } from '../board-check/power.js';
import { Relay } from '../board-check/relay.js';
import { printHeading, printRow, summarise } from '../board-check/report.js';
import { runChecks } from '../board-check/run-checks.js';
import { LOOPBACK, reservePort } from '../processes/ports.js';
import { Supervisor } from '../processes/supervisor.js';
import { startMosquitto } from '../servers/mosquitto.js';
import { watchForInterruption } from './interruption.js';

export interface BoardCheckOptions {
  port?: number;
  imei: string;
  secret?: string;
  connectSeconds: number;
  answerSeconds: number;
  powerByHand: boolean;
  verbose: boolean;
}

export async function boardCheck(firmware: Firmware, options: BoardCheckOptions): Promise<void> {
  const runsFirmware = firmware.command.length > 0;
  if (runsFirmware && options.powerByHand) {
    throw new Error('--power-by-hand is for a board that board-check does not run itself.');
  }
  const { imei, secret = randomBytes(16).toString('hex') } = options;
  const interruption = watchForInterruption();
  const home = await mkdtemp(join(tmpdir(), 'scanvend-board-check-'));
  const supervisor = await Supervisor.open(home);
  const closers: (() => unknown)[] = [];
  let keepLogs = false;

  try {
    const brokerPort = await reservePort();
    const broker = await startMosquitto(supervisor, {
      dir: join(home, 'broker'),
      port: brokerPort,
    });
    const client = await logInAsPlatform(broker, imei, secret);
    closers.push(() => client.endAsync(true));
    const port = options.port ?? (await reservePort());
    const relay = await Relay.open(port, brokerPort);
    closers.push(() => relay.close());

    const url = `mqtt://${LOOPBACK}:${port}`;
    const env = { BOARD_URL: url, BOARD_IMEI: imei, BOARD_SECRET: secret };
    const byHand = options.powerByHand ? handSwitch(interruption) : undefined;
    const running = runsFirmware ? processSwitch(supervisor, firmware, env, home) : undefined;
    const bench = new Bench(client, relay, {
      ...options,
      interruption,
      power: running ?? byHand,
      brokerLog: supervisor.logFile('mosquitto'),
    });
    supervisor.on('died', (_name, reason) => bench.abandon(`${reason}.`));

    // A secret that was given may be the one that the board uses in a store.
    const shown = options.secret === undefined ? secret : '(as given)';
    console.log(`  Broker  ${url}\n  IMEI    ${imei}\n  Secret  ${shown}\n`);
    const warning = `This drops real coins: up to ${COINS.correct}, or ${COINS.asked} if the firmware repeats payouts.`;
    console.log(colors.yellow(warning));
    console.log(`Waiting up to ${options.connectSeconds} s for the board. Ctrl-C stops.\n`);
    await running?.start();

    printHeading();
    const rows = await runChecks(bench, printRow);
    console.log(`\n${summarise(rows)}`);
    keepLogs = rows.some(({ result }) => result === 'fail');
    if (keepLogs) console.log(`Logs are in ${join(home, 'logs')}`);
    if (rows.some(({ result }) => result !== 'pass')) process.exitCode = 1;
  } catch (error) {
    interruption.throwIfAborted();
    throw error;
  } finally {
    for (const close of closers) await close();
    await supervisor.stop();
    if (!keepLogs) await rm(home, { recursive: true, force: true });
  }
}

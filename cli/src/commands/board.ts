import { X509Certificate } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ErrorWithReasonCode } from 'mqtt';
import colors from 'picocolors';
import { type BoardTap, SimulatedBoard } from '../../../sandbox/src/board/simulated-board.js';
import { logLine } from './board-log.js';
import { watchForInterruption } from './interruption.js';

const POWER_CUT_EXIT_CODE = 3;
/** CONNACK's "bad user name or password" and "not authorized". */
const LOGIN_REFUSALS = [4, 5];

export interface BoardCommandOptions {
  url: string;
  imei: string;
  secret: string;
  dir: string;
  ca?: string;
  coinMs: number;
  empty: boolean;
  jamAfter?: number;
  powerCutAfter?: number;
  loseCommands: number;
  loseReceipts: number;
  loseAcks: number;
}

export async function board(options: BoardCommandOptions): Promise<void> {
  const { url, imei, secret, coinMs, empty, jamAfter = null } = options;
  if (options.ca && !url.startsWith('mqtts:')) throw new Error('--ca needs an mqtts:// address.');
  const ca = options.ca && (await readCertificates(options.ca));
  const dir = join(options.dir, imei);
  const interruption = watchForInterruption();

  let simulated: SimulatedBoard | undefined;
  await new Promise((resolve, reject) => {
    interruption.addEventListener('abort', resolve);
    const tap = { ...reportLink(options, reject), ...reportWork(options) };
    simulated = new SimulatedBoard({ mqttUrl: url, imei, secret, ca, dir, tap });
    simulated.adjust({ state: empty ? 'empty' : 'ready', jamAfter, coinMs });
    const { journal, out } = simulated.view();
    console.log(`Board ${imei}: journal ${journal}, ${out} coins paid so far.`);
    console.log(`Its memory is in ${dir}\nPress Ctrl-C to switch it off.\n`);
  }).finally(() => simulated?.stop());
}

/** TLS would take any text, and then blame the broker's certificate. */
async function readCertificates(file: string): Promise<string> {
  try {
    const pem = await readFile(file, 'utf8');
    new X509Certificate(pem);
    return pem;
  } catch (cause) {
    throw new Error(`--ca needs a file of PEM certificates: ${(cause as Error).message}`, {
      cause,
    });
  }
}

function reportLink(
  { url, imei }: BoardCommandOptions,
  giveUp: (error: Error) => void,
): Pick<BoardTap, 'connected' | 'disconnected'> {
  let everConnected = false;
  let lastProblem = '';
  return {
    connected() {
      everConnected = true;
      lastProblem = '';
      logLine('link', `Connected to ${url}`, colors.green);
    },
    disconnected(cause) {
      const refused = cause instanceof ErrorWithReasonCode && LOGIN_REFUSALS.includes(cause.code);
      // A host name with several addresses fails with an error that has no message.
      const detail = cause.message || `cannot reach ${url}`;
      const problem = refused ? `The broker refused the login of ${imei}` : `No link: ${detail}`;
      // A login that has worked may come back, as when the platform restores the broker.
      if (refused && !everConnected) {
        giveUp(
          new Error(`${problem}.\nCheck the secret, and that the board is registered and enabled.`),
        );
      } else if (problem !== lastProblem) {
        logLine('link', `${problem}; still dialling`, colors.yellow);
      }
      lastProblem = problem;
    },
  };
}

function reportWork(options: BoardCommandOptions): Pick<BoardTap, 'hears' | 'says' | 'dropped'> {
  const toLose = {
    commands: options.loseCommands,
    receipts: options.loseReceipts,
    acks: options.loseAcks,
  };
  const passes = (label: string, text: string, kind?: keyof typeof toLose): boolean => {
    const lost = kind !== undefined && toLose[kind]-- > 0;
    if (lost) logLine('lost', text, colors.red);
    else logLine(label, text);
    return !lost;
  };
  let coins = 0;

  return {
    hears(payload, message) {
      if (!message) return passes('ignore', payload.toString('utf8', 0, 255));
      return passes('hear', payload.toString(), message.t === 'ack' ? 'acks' : 'commands');
    },
    says: (message) =>
      passes('say', JSON.stringify(message), message.t === 'receipt' ? 'receipts' : undefined),
    dropped({ id, counted, asked }) {
      logLine('coin', `${counted} of ${asked} for ${id}`, colors.yellow);
      if (++coins !== options.powerCutAfter) return;
      logLine('power', 'Cut. The next run will report this command as unknown.', colors.red);
      process.exit(POWER_CUT_EXIT_CODE);
    },
  };
}

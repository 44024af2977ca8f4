import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { GaveUp, waitFor } from '../../cli/src/wait-for.js';
import { type Behaviour, writeBehaviour } from '../../sandbox/src/printer/behaviour.js';
import type { BoardControls, FaultOrder } from '../../sandbox/src/index.js';
import type { Centre } from './centre.js';
import type { VisitRecord } from './evidence.js';
import { FAULT_KINDS, type FaultName } from './fault-kinds.js';
import { SIDE_MS } from './layout.js';
import type { PlannedFault } from './plan.js';
import { agentOf, type Stores } from './stores.js';

/** How long a fault waits for the output or the request that it is to spoil. */
export const AMBUSH_MS = 45_000;

/** Every send that WeChat makes of one notification. */
const ALL_SENDS = 16;

export interface Scene {
  centre: Centre;
  stores: Stores;
  signal: AbortSignal;
}

/** The copies of a payment's notification that WeChat sends at first. */
export function firstCopies(name?: FaultName): number {
  if (name === 'notification lost' || name === 'notification late') return 0;
  return name === 'notification repeated' ? 4 : 1;
}

/** Does the harm, and heals it. Resolves to the time at which it took effect, if it did. */
export async function inflict(
  { name, durationMs }: PlannedFault,
  { store, machine, payPackage }: VisitRecord,
  { centre, stores, signal }: Scene,
): Promise<number | undefined> {
  const startedAt = Date.now();
  const { supervisor } = stores;
  const [arcade, printer] = [stores.boards.get(machine)!, stores.printers.get(machine)!];
  const last = () => sleep(durationMs, undefined, { signal });

  async function setBoard(harm: Partial<BoardControls>, healthy: Partial<BoardControls>) {
    arcade.board.adjust(harm);
    await last();
    arcade.board.adjust(healthy);
  }

  async function lose(type: 'receipt' | 'ack', receiptCopies = 1) {
    arcade.loses = type;
    await setBoard({ receiptCopies }, { receiptCopies: 1 });
    arcade.loses = undefined;
  }

  async function spoilNextJob(harm: Behaviour) {
    writeBehaviour(printer.dir, { impressionMs: SIDE_MS, ...harm });
    const struckAt = await Promise.race([
      once(stores.moments, `${machine} output`, { signal }).then(Date.now),
      sleep(AMBUSH_MS, undefined, { ref: false }),
    ]);
    if (struckAt) await last();
    writeBehaviour(printer.dir, { impressionMs: SIDE_MS });
    return struckAt;
  }

  async function spoilRefund(on: FaultOrder['on'], times: number) {
    const { outTradeNo: match } = await centre.wechat.payment(payPackage!);
    await centre.wechat.addFault({ on, effect: 'lose', match, times });
    const hasStruck = async () =>
      !(await centre.wechat.faults()).some((left) => left.match === match && left.times === times);
    return waitFor('the refund', hasStruck, signal, AMBUSH_MS).then(Date.now, (error) => {
      if (error instanceof GaveUp) return undefined;
      throw error;
    });
  }

  switch (name) {
    case 'kill agent': {
      const agent = agentOf(store);
      await supervisor.stopChild(agent, 'SIGKILL');
      await supervisor.restartChild(agent);
      break;
    }
    case 'JetStream store deleted':
      await centre.deleteJetStream();
      break;
    case 'store link cut':
    case 'store link silent':
      for (const line of stores.lines.get(store)!) {
        if (name === 'store link cut') line.cut();
        else line.silence();
      }
      await last();
      for (const line of stores.lines.get(store)!) line.mend();
      break;

    case 'notification lost':
      break;
    case 'notification repeated':
    case 'notification late':
      await last();
      await centre.wechat.pay(payPackage!);
      break;
    case 'refund notification lost':
      return spoilRefund('refund_notification', ALL_SENDS);
    case 'refund reply lost':
      return spoilRefund('refund', 1);

    case 'receipt lost':
    case 'receipt late':
      await lose('receipt');
      break;
    case 'receipt repeated':
      await lose('ack', 3);
      break;
    case 'board jam':
      await setBoard({ state: 'jam' }, { state: 'ready' });
      break;
    case 'board power cut':
    case 'board off at payment':
      await setBoard({ powered: false }, { powered: true });
      break;

    case 'printer jam':
      return spoilNextJob({ jamAfterImpressions: 1 });
    case 'printer drops job':
      return spoilNextJob({ abortAfterImpressions: 1 });
    case 'printer power cut':
      await supervisor.stopChild(printer.childName, 'SIGKILL');
      await last();
      await supervisor.restartChild(printer.childName);
      break;

    default:
      await centre.kill(FAULT_KINDS[name].on);
  }
  return startedAt;
}

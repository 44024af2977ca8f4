import type { Bench } from './bench.js';
import * as commands from './command-checks.js';
import * as link from './link-checks.js';

export interface Check {
  title: string;
  /** Returns if the board passes. Each check uses ids of its own, so that one fault fails few. */
  run(bench: Bench): Promise<void> | void;
  /** The most coins that a correct board drops, and all that the check's messages ask for. */
  coins?: [correct: number, asked: number];
  cutsPower?: boolean;
}

export const CHECKS: Check[] = [
  { title: 'Says hello, then status', run: link.greets },
  { title: 'Has a clean session and a keepalive of at most 60 s', run: link.hasCleanSession },
  { title: 'Leaves a last will, and comes back after a broken link', run: link.leavesWill },
  {
    title: 'A dispense gives one result and raises out by n',
    run: commands.dispenses,
    coins: [commands.FIRST_PAYOUT_COINS, commands.FIRST_PAYOUT_COINS],
  },
  { title: 'A receipt repeats until its ack, then stops', run: commands.repeatsUntilAcknowledged },
  {
    title: 'A repeated id pays nothing more',
    run: (bench) => commands.paysOnce(bench, () => bench.catchUp()),
    coins: [1, 2],
  },
  {
    title: 'A repeated id pays nothing more after a reconnect',
    run: (bench) => commands.paysOnce(bench, () => bench.reconnect()),
    coins: [1, 2],
  },
  {
    title: `A repeated id pays nothing more after ${commands.RESULTS_KEPT - 1} other commands`,
    run: (bench) => commands.paysOnce(bench, () => commands.fillRecord(bench)),
    coins: [1, 2],
  },
  {
    title: 'A repeat or a cancel during a payout changes nothing',
    run: commands.finishesUndisturbed,
    coins: [commands.BUSY_PAYOUT_COINS, 2 * commands.BUSY_PAYOUT_COINS],
  },
  { title: 'A cancel of a new id gives cancelled', run: commands.cancelsNewId },
  { title: 'A cancelled id never pays', run: commands.neverPaysCancelledId, coins: [0, 1] },
  {
    title: 'A cancel of a finished id gives the stored result',
    run: commands.answersCancelOfFinishedId,
    coins: [1, 1],
  },
  { title: 'Another journal gives unknown', run: commands.doubtsOtherJournal, coins: [0, 1] },
  { title: 'Unknown fields are ignored', run: commands.ignoresUnknownFields, coins: [1, 1] },
  { title: 'Unknown types are ignored', run: commands.ignoresUnknownTypes, coins: [0, 1] },
  { title: 'A retained command is ignored', run: commands.ignoresRetained, coins: [0, 1] },
  {
    title: 'A repeated id pays nothing more after a power cut',
    run: (bench) => commands.paysOnce(bench, () => bench.cutPower()),
    coins: [1, 2],
    cutsPower: true,
  },
  {
    title: 'A payout that loses power gives unknown and never resumes',
    run: commands.neverResumesPayout,
    coins: [commands.CUT_PAYOUT_COINS, 2 * commands.CUT_PAYOUT_COINS],
    cutsPower: true,
  },
  { title: 'The journal keeps its name', run: link.keepsJournalName },
  {
    title: 'Every message has legal fields, size and flags',
    run: ({ heard }) => link.refuseFlaws(heard),
  },
];

export const COINS = {
  correct: CHECKS.reduce((sum, { coins }) => sum + (coins?.[0] ?? 0), 0),
  asked: CHECKS.reduce((sum, { coins }) => sum + (coins?.[1] ?? 0), 0),
};

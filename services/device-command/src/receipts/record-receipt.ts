import { Evidence } from '#libs/contracts';
import type { Transaction } from '#libs/messaging';
import { correlate } from '#libs/telemetry';
import { raiseStoppage } from '../alerts/raise-stoppage.js';
import type { Board } from '../boards/board.entity.js';
import { updateBoard } from '../boards/board.queries.js';
import { afterStoppage } from '../boards/board.rules.js';
import type { CommandMetrics } from '../commands/command-metrics.js';
import { Command } from '../commands/command.entity.js';
import { findCommand } from '../commands/command.queries.js';
import {
  alertStaff,
  announceDoubt,
  announceReview,
  clearReview,
  finish,
} from '../commands/outcomes.js';
import type { DeviceCommandSettings } from '../config.js';
import { logNews } from '../online-log/log-news.js';
import { countRecentAnomalies, keepReceipt } from './receipt.queries.js';
import {
  type Anomaly,
  type Arrival,
  claimOf,
  type Doubt,
  isAnomaly,
  judgeReceipt,
  type Receipt,
} from './receipt.rules.js';

const FINDINGS: Record<Doubt | Anomaly, string> = {
  unknown_outcome: 'does not know how many coins came out',
  illegal: 'sent a result that the protocol does not allow',
  late: 'answered after the time limit',
  contradiction: 'contradicted its earlier receipt',
  wrong_device: 'sent a receipt that does not name it or is for another board',
  unknown_command: 'sent a receipt for an unknown command',
  never_sent: 'sent a receipt for a command that was never sent',
};

/** Judges a receipt, keeps it, and acts on the verdict. Needs the sending board's lock. */
export async function recordReceipt(
  tx: Transaction,
  board: Board,
  receipt: Receipt,
  arrival: Arrival & { payload: Uint8Array },
  settings: DeviceCommandSettings,
  metrics: CommandMetrics,
): Promise<void> {
  const { id, code, n } = receipt;
  const { imei, tenantId } = board;
  const { rejectedReceiptsPerDay } = settings;
  const command = await findCommand(tx, id);
  // A board's words never reach another board's order, or another tenant's.
  const own = command?.imei === imei && command.tenantId === tenantId ? command : undefined;
  correlate({ commandId: id, orderNo: own?.orderNo });

  const verdict = judgeReceipt(command, receipt, arrival);
  metrics.judged(tx, own, verdict, arrival.receivedAt);
  // A board can invent these without end, whereas a command has only one first answer.
  if (isAnomaly(verdict) && (await countRecentAnomalies(tx, imei)) >= rejectedReceiptsPerDay) {
    return;
  }
  const isFirst = await keepReceipt(tx, receipt, arrival, verdict);
  if (!isFirst || verdict.kind === 'repeat') return;

  const claim = `${code ?? 'no code'}, ${n ?? '?'}${own ? ` of ${own.coins}` : ''} coins`;
  const explain = (finding: string): string => `Board ${imei} ${finding} (${claim}).`;
  if (!own) {
    const message = explain(FINDINGS[command ? 'wrong_device' : 'unknown_command']);
    tx.raiseAlert({ kind: 'receipt_rejected', subject: imei, message, tenantId, deviceId: imei });
    return;
  }

  const answer = { answerCode: code, answerCoins: n };
  switch (verdict.kind) {
    case 'accepted':
      tx.record(own.orderNo, 'receipt_accepted', claim);
      if (own.state === 'manual_review') await clearReview(tx, own);
      await finish(
        tx,
        own,
        {
          delivered: verdict.delivered,
          evidence: Evidence.BOARD_RECEIPT,
          fault: verdict.stoppage,
        },
        answer,
      );
      if (verdict.stoppage) {
        const changes = afterStoppage(board, verdict.stoppage, arrival.receivedAt);
        if (changes.state) {
          const stoppage = { t: 'stoppage', state: changes.state } as const;
          await logNews(tx, board, stoppage, arrival.receivedAt, settings);
        }
        await updateBoard(tx, imei, changes);
        const message = explain('stopped during a payout');
        await raiseStoppage(tx, board, own.orderNo, message, arrival.receivedAt);
      }
      return;
    case 'unknown_outcome':
    case 'illegal':
    case 'late':
      tx.record(own.orderNo, 'receipt_doubted', `${verdict.kind}: ${claim}`);
      await tx.manager.update(
        Command,
        { id },
        { ...answer, state: 'manual_review', dueAt: null, releasedAt: () => 'now()' },
      );
      await announceReview(tx, own, {
        reason: explain(own.sends > 0 ? FINDINGS[verdict.kind] : 'answered after a restore'),
        ...claimOf(receipt, own.coins),
      });
      return;
    default: {
      const reason = explain(FINDINGS[verdict.kind]);
      tx.record(own.orderNo, 'receipt_rejected', `${verdict.kind}: ${claim}`);
      alertStaff(tx, own, 'receipt_rejected', reason);
      // Coins that the board has ever claimed are not paid out again, and count as a loss if refunded.
      if (verdict.kind === 'contradiction') {
        await announceDoubt(tx, own, { reason, ...claimOf(receipt, own.coins) });
      }
      return;
    }
  }
}

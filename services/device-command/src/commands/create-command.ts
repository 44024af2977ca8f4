import { Controller } from '@nestjs/common';
import { CoinsRequested, MAX_COINS_PER_COMMAND, present, toDate } from '#libs/contracts';
import { OnEvent, predatesRestore, type Transaction } from '#libs/messaging';
import { correlate } from '#libs/telemetry';
import type { Board } from '../boards/board.entity.js';
import { lockBoard } from '../boards/board.queries.js';
import { holdRestored } from '../restore/hold-restored.js';
import { findCommand, insertCommand } from './command.queries.js';
import { DispatchCommands } from './dispatch-commands.js';
import { alertStaff, clearReview, finishUnsent } from './outcomes.js';

@Controller()
export class CreateCommand {
  constructor(private readonly dispatcher: DispatchCommands) {}

  @OnEvent(CoinsRequested)
  async handle(request: CoinsRequested, tx: Transaction): Promise<void> {
    const { orderNo, round, imei, coins, waitingSince } = request;
    // Under the lock, commands commit in the order of their positions.
    // The three are sent together, and run in this order.
    const [board, id, isRestored] = await Promise.all([
      lockBoard(tx, imei),
      insertCommand(tx, request),
      waitingSince && predatesRestore(tx, toDate(waitingSince)),
    ]);
    if (id === undefined) return;
    correlate({ commandId: id });
    // A further round is what staff decided about the one before.
    if (round > 1) await clearReview(tx, { orderNo, round: round - 1 });
    if (isRestored) return holdRestored(tx, present(await findCommand(tx, id)));

    const obstacle = obstacleTo(request, board);
    if (obstacle === undefined) {
      tx.record(orderNo, 'command_created', `${coins} coins from board ${imei}`);
      return this.dispatcher.begin(tx, present(board), id);
    }
    const command = { ...request, id };
    tx.record(orderNo, 'command_refused', obstacle);
    alertStaff(tx, command, 'command_refused', `A paid order got no coins: ${obstacle}.`);
    await finishUnsent(tx, command);
  }
}

function obstacleTo(request: CoinsRequested, board: Board | null): string | undefined {
  const { tenantId, imei, coins } = request;
  if (board?.tenantId !== tenantId) return `board ${imei} is not registered to this operator`;
  if (coins < 1 || coins > MAX_COINS_PER_COMMAND) {
    return `a payout is 1 to ${MAX_COINS_PER_COMMAND} coins, not ${coins}`;
  }
  return undefined;
}

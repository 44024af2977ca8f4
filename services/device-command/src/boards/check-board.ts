import { Controller } from '@nestjs/common';
import {
  type Answer,
  type CheckDeviceRequest,
  type CheckDeviceResponse,
  CoinFulfilment,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { findFirstInQueue } from '../commands/command.queries.js';
import { findBoard } from './board.queries.js';
import { Presence } from './presence.js';

@Controller()
export class CheckBoard {
  constructor(
    private readonly database: Database,
    private readonly presence: Presence,
  ) {}

  @OnCall(CoinFulfilment.checkDevice)
  async handle({ tenantId, deviceId }: CheckDeviceRequest): Promise<Answer<CheckDeviceResponse>> {
    const board = await findBoard(this.database, deviceId);
    if (board?.tenantId !== tenantId) return { unavailableReason: 'unregistered' };
    if (board.disabled) return { unavailableReason: 'disabled' };
    if (!(await this.presence.confirm(board))) return { unavailableReason: 'offline' };
    if (board.state !== null && board.state !== 'ready') return { unavailableReason: board.state };

    // A new command would only wait behind the one that the board is not answering.
    const first = await findFirstInQueue(this.database, board.imei);
    return first?.state === 'manual_review' ? { unavailableReason: 'unresponsive' } : {};
  }
}

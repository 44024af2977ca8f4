import { Injectable } from '@nestjs/common';
import { Bridge, type SendToBoardResponse } from '#libs/contracts';
import { Bus, type CallOptions } from '#libs/messaging';
import { Log } from '#libs/runtime';
import type { Instruction } from '../commands/command.rules.js';

type DownMessage = Instruction | { t: 'ack'; id: string } | { t: 'probe' };

/** The only way to a board. It is a call and not an event, so no replay can reach a board. */
@Injectable()
export class Downlink {
  constructor(
    private readonly bus: Bus,
    private readonly log: Log,
  ) {}

  /** Undefined if the broker did not confirm the message, which may still have arrived. */
  async send(
    imei: string,
    message: DownMessage,
    options?: CallOptions,
  ): Promise<SendToBoardResponse | undefined> {
    const payload = Buffer.from(JSON.stringify(message));
    try {
      return await this.bus.demand(Bridge.sendToBoard, { imei, payload }, options);
    } catch (err) {
      this.log.warn({ err, imei, message }, 'A message to a board was not confirmed');
      return undefined;
    }
  }
}

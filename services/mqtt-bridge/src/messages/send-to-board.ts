import { Controller } from '@nestjs/common';
import {
  type Answer,
  Bridge,
  INVALID_IMEI,
  isImei,
  MAX_BOARD_MESSAGE_BYTES,
  Refusal,
  type SendToBoardRequest,
  type SendToBoardResponse,
  toTimestamp,
} from '#libs/contracts';
import { OnCall } from '#libs/messaging';
import { Broker } from '../broker/broker.js';
import { downlinkOf } from '../broker/topics.js';
import { Signatures } from '../signatures.js';
import { ForwardUplinks } from './forward-uplinks.js';

@Controller()
export class SendToBoard {
  constructor(
    private readonly broker: Broker,
    private readonly uplinks: ForwardUplinks,
    private readonly signatures: Signatures,
  ) {}

  @OnCall(Bridge.sendToBoard)
  async handle(request: SendToBoardRequest): Promise<Answer<SendToBoardResponse>> {
    const unsigned = this.signatures.check(Bridge.sendToBoard, request);
    if (unsigned) return unsigned;
    const { imei, payload } = request;
    if (!isImei(imei)) return INVALID_IMEI;
    if (payload.length > MAX_BOARD_MESSAGE_BYTES) {
      const message = `A message to a board is at most ${MAX_BOARD_MESSAGE_BYTES} bytes.`;
      return Refusal.tooLarge('message_too_large', message);
    }

    return this.broker.use(async (session) => {
      const sentAt = toTimestamp(new Date());
      const subscribed = await session.publish(downlinkOf(imei), Buffer.from(payload));
      return { subscribed, sentAt, listeningSince: toTimestamp(this.uplinks.listeningSince) };
    });
  }
}

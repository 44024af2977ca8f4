import { ApiProperty } from '@nestjs/swagger';
import {
  BoardCondition,
  CommandProgress,
  type DescribeBoardResponse,
  nameOf,
  namesOf,
  present,
  type QueuedCommand,
  toDate,
} from '#libs/contracts';

class BoardLoginReply {
  @ApiProperty()
  readonly disabled!: boolean;

  @ApiProperty({ type: 'integer', description: 'Rises with each rotation.' })
  readonly secretVersion!: number;

  @ApiProperty({ description: 'False while the MQTT broker has not confirmed this login.' })
  readonly brokerUpdated!: boolean;
}

class CommandReply {
  @ApiProperty()
  readonly id: string;

  @ApiProperty()
  readonly orderNo: string;

  @ApiProperty({ type: 'integer', description: 'Rises with each retry by staff.' })
  readonly round: number;

  @ApiProperty({ type: 'integer' })
  readonly coins: number;

  @ApiProperty({ enum: namesOf(CommandProgress) })
  readonly state: string;

  @ApiProperty({ description: 'If it has not been sent by then, it never will be.' })
  readonly sendBy: Date;

  @ApiProperty({ type: 'integer', description: 'How often `dispense` may have gone out.' })
  readonly sends: number;

  @ApiProperty({ type: Date, nullable: true })
  readonly firstSentAt: Date | null;

  @ApiProperty({ type: Date, nullable: true, description: 'Of `dispense` or `cancel`.' })
  readonly lastSentAt: Date | null;

  constructor(command: QueuedCommand) {
    this.id = command.id;
    this.orderNo = command.orderNo;
    this.round = command.round;
    this.coins = command.coins;
    this.state = nameOf(CommandProgress, command.state);
    this.sendBy = toDate(command.sendBy);
    this.sends = command.sends;
    this.firstSentAt = command.firstSentAt ? toDate(command.firstSentAt) : null;
    this.lastSentAt = command.lastSentAt ? toDate(command.lastSentAt) : null;
  }
}

export class BoardReply {
  @ApiProperty()
  readonly imei: string;

  @ApiProperty()
  readonly tenantId: string;

  @ApiProperty({ description: 'Never proof of whether coins dropped.' })
  readonly online: boolean;

  @ApiProperty({ type: Date, nullable: true, description: 'Its latest sign of life.' })
  readonly heardAt: Date | null;

  @ApiProperty({ enum: namesOf(BoardCondition), nullable: true })
  readonly state: string | null;

  @ApiProperty({ type: 'integer', nullable: true, description: 'Coins dispensed in its life.' })
  readonly coinsOut: number | null;

  @ApiProperty({ type: 'integer', nullable: true, description: 'Coins inserted in its life.' })
  readonly coinsIn: number | null;

  @ApiProperty({ type: String, nullable: true, description: 'Changes when the board is wiped.' })
  readonly journal: string | null;

  @ApiProperty({ type: String, nullable: true })
  readonly model: string | null;

  @ApiProperty({ type: String, nullable: true })
  readonly firmware: string | null;

  @ApiProperty({ type: Date, nullable: true, description: 'When it last said hello.' })
  readonly helloAt: Date | null;

  @ApiProperty()
  readonly login: BoardLoginReply;

  @ApiProperty({ type: CommandReply, nullable: true, description: 'Sent, and holding the board.' })
  readonly unanswered: CommandReply | null;

  @ApiProperty({ type: [CommandReply], description: 'The first 100 unsent commands, in turn.' })
  readonly waiting: CommandReply[];

  @ApiProperty({ type: 'integer' })
  readonly waitingCount: number;

  constructor(imei: string, tenantId: string, board: DescribeBoardResponse) {
    const { disabled, secretVersion, brokerUpdated } = present(board.login);
    this.imei = imei;
    this.tenantId = tenantId;
    this.online = board.online;
    this.heardAt = board.heardAt ? toDate(board.heardAt) : null;
    this.state = board.state === undefined ? null : nameOf(BoardCondition, board.state);
    this.coinsOut = board.coinsOut ?? null;
    this.coinsIn = board.coinsIn ?? null;
    this.journal = board.journal ?? null;
    this.model = board.model ?? null;
    this.firmware = board.firmware ?? null;
    this.helloAt = board.helloAt ? toDate(board.helloAt) : null;
    this.login = { disabled, secretVersion, brokerUpdated };
    this.unanswered = board.unanswered ? new CommandReply(board.unanswered) : null;
    this.waiting = board.waiting.map((command) => new CommandReply(command));
    this.waitingCount = board.waitingCount;
  }
}

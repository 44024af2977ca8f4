import { ApiProperty } from '@nestjs/swagger';
import { IsIn, IsUUID } from 'class-validator';
import { type DeadLetter, STATEFUL_SERVICES, type StatefulService, toDate } from '#libs/contracts';

export class DeadLetterPath {
  @ApiProperty({ enum: STATEFUL_SERVICES })
  @IsIn(STATEFUL_SERVICES)
  service!: StatefulService;

  @ApiProperty({ format: 'uuid' })
  @IsUUID()
  eventId!: string;
}

export class DeadLetterReply {
  @ApiProperty({ enum: STATEFUL_SERVICES, description: 'The service that could not handle it.' })
  readonly service: string;

  @ApiProperty({ format: 'uuid' })
  readonly eventId: string;

  @ApiProperty({ example: 'evt.order.completed' })
  readonly subject: string;

  @ApiProperty({ description: 'Why the last attempt failed.' })
  readonly error: string;

  @ApiProperty({ type: 'integer' })
  readonly attempts: number;

  @ApiProperty()
  readonly failedAt: Date;

  constructor(service: StatefulService, letter: DeadLetter) {
    this.service = service;
    this.eventId = letter.eventId;
    this.subject = letter.subject;
    this.error = letter.error;
    this.attempts = letter.attempts;
    this.failedAt = toDate(letter.failedAt);
  }
}

export class DeadLetterList {
  @ApiProperty({ type: [DeadLetterReply] })
  items!: DeadLetterReply[];

  @ApiProperty({
    enum: STATEFUL_SERVICES,
    isArray: true,
    description: 'Services that may have more than the oldest 100, which are listed.',
  })
  truncated!: string[];

  @ApiProperty({
    enum: STATEFUL_SERVICES,
    isArray: true,
    description: 'Services that did not answer.',
  })
  unavailable!: string[];
}

export class ReplayReply {
  @ApiProperty({ enum: ['replayed'] })
  state!: string;
}

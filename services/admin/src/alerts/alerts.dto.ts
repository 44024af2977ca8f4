import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsIn, IsOptional } from 'class-validator';
import { TextField } from '#libs/http';
import { Page, PageQuery } from '../paging.js';
import { ALERT_STATES, type AlertState } from './alert.entity.js';

export class AlertQuery extends PageQuery {
  @ApiPropertyOptional({ enum: ALERT_STATES, description: 'Any state by default.' })
  @IsOptional()
  @IsIn(ALERT_STATES)
  state?: AlertState;
}

export class Acknowledgement {
  @TextField(500, { optional: true, description: 'For the audit log.' })
  reason?: string;
}

export class AlertReply {
  @ApiProperty()
  id!: string;

  @ApiProperty({ description: 'The service that raised it.' })
  service!: string;

  @ApiProperty({ type: String, nullable: true, description: 'Null if it concerns the platform.' })
  tenantId!: string | null;

  @ApiProperty({ description: 'Stable: branch on this.', example: 'dead_letter' })
  kind!: string;

  @ApiProperty({
    description: "What it is about: an order number, an IMEI, an agent's or event's id.",
  })
  subject!: string;

  @ApiProperty({ description: 'As it was last raised.' })
  message!: string;

  @ApiProperty({ type: String, nullable: true })
  orderNo!: string | null;

  @ApiProperty({ type: 'integer', description: 'How often it was raised.' })
  count!: number;

  @ApiProperty()
  firstRaisedAt!: Date;

  @ApiProperty()
  lastRaisedAt!: Date;

  @ApiProperty({ enum: ALERT_STATES })
  state!: string;

  @ApiProperty({ type: String, nullable: true, description: "A staff member's id." })
  acknowledgedBy!: string | null;

  @ApiProperty({ type: Date, nullable: true })
  acknowledgedAt!: Date | null;
}

export class AlertPage extends Page<AlertReply> {
  @ApiProperty({ type: [AlertReply] })
  items!: AlertReply[];
}

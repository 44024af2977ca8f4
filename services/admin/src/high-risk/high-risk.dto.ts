import { ApiProperty, OmitType } from '@nestjs/swagger';
import { ProblemDocument, TextField } from '#libs/http';
import { AuditTarget } from '../audit/audit.dto.js';

/** The body of every high-risk action. One that takes more fields extends it. */
export class HighRiskRequest {
  @TextField(500, { description: 'Why, for the audit log.' })
  reason!: string;

  @TextField(100, {
    optional: true,
    description: 'From the 428 answer to the same request.',
    example: null,
  })
  confirmation?: string;
}

export class ConfirmationRequired extends OmitType(ProblemDocument, ['title', 'status', 'code']) {
  @ApiProperty({ example: 'Precondition Required' })
  title!: string;

  @ApiProperty({ enum: [428] })
  status!: number;

  @ApiProperty({ enum: ['confirmation_required'] })
  code!: string;

  @ApiProperty({ description: 'Add it to the body and send the request again. It works once.' })
  confirmation!: string;

  @ApiProperty()
  expiresAt!: Date;

  @ApiProperty({ example: 'machine.rotate_sticker' })
  action!: string;

  @ApiProperty()
  target!: AuditTarget;

  @ApiProperty({
    type: Object,
    required: false,
    description: 'What would happen, for an action whose result depends on the present state.',
  })
  effect?: object;
}

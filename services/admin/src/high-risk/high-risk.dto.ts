import { ApiProperty, OmitType } from '@nestjs/swagger';
import { ProblemDocument, TextField } from '#libs/http';
import { AuditTarget } from '../audit/audit.dto.js';

const MAX_EVIDENCE_LENGTH = 1_000;
const EVIDENCE = 'What you saw, or where it is kept. For the audit log.';

/** The body of every high-risk action. One that takes more fields extends it. */
export class HighRiskRequest {
  @TextField(500, { description: 'Why, for the audit log.' })
  reason!: string;

  @TextField(MAX_EVIDENCE_LENGTH, { optional: true, description: EVIDENCE, example: null })
  evidence?: string;

  @TextField(100, {
    optional: true,
    description: 'From the 428 answer to the same request.',
    example: null,
  })
  confirmation?: string;
}

/** For an action that puts a person's word in place of a machine's. */
export class DecisionRequest extends OmitType(HighRiskRequest, ['evidence']) {
  @TextField(MAX_EVIDENCE_LENGTH, { description: EVIDENCE })
  evidence!: string;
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

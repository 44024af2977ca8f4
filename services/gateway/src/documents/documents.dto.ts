import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { DocumentStatus, type DocumentView, nameOf, namesOf } from '#libs/contracts';
import { IntegerField, TextField } from '#libs/http';

export class NewDocument {
  @TextField(255, { example: 'report.pdf' })
  name!: string;

  /** The limit is a setting of `document`, which names it when it refuses. */
  @IntegerField(1, Number.MAX_SAFE_INTEGER, { example: 48_000 })
  sizeBytes!: number;
}

class UploadTarget {
  @ApiProperty()
  url!: string;

  @ApiProperty({ type: 'object', additionalProperties: { type: 'string' } })
  fields!: Record<string, string>;
}

export class UploadReply {
  @ApiProperty()
  id!: string;

  @ApiProperty({ description: 'Make a multipart POST of the fields, then `file`.' })
  upload!: UploadTarget;
}

class RefusalReply {
  @ApiProperty({ example: 'password_protected' })
  code!: string;

  @ApiProperty()
  message!: string;
}

export class DocumentReply {
  @ApiProperty()
  readonly id: string;

  @ApiProperty()
  readonly name: string;

  @ApiProperty({ enum: namesOf(DocumentStatus) })
  readonly status: string;

  @ApiPropertyOptional({ description: 'Once it is ready.' })
  readonly pages?: number;

  @ApiPropertyOptional({ description: 'If it is refused.' })
  readonly refusal?: RefusalReply;

  constructor({ id, name, status, pages, refusal }: DocumentView) {
    this.id = id;
    this.name = name;
    this.status = nameOf(DocumentStatus, status);
    this.pages = pages;
    this.refusal = refusal && { code: refusal.code, message: refusal.message };
  }
}

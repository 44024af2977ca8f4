import { ApiProperty } from '@nestjs/swagger';
import { FAULT_KINDS } from './kinds.rules.js';

const SECONDS = { type: 'integer', nullable: true } as const;

export class RecoveryTimes {
  @ApiProperty({ type: 'integer', description: 'Faults that began in the period and have mended.' })
  recovered!: number;

  @ApiProperty({ type: 'integer', description: 'Those that have not, acknowledged or not.' })
  stillOpen!: number;

  @ApiProperty({ ...SECONDS, description: 'Null if none has mended.' })
  medianSeconds!: number | null;

  @ApiProperty({ ...SECONDS, description: 'Nine in ten took no longer.' })
  p90Seconds!: number | null;
}

class RecoveryOfKind extends RecoveryTimes {
  @ApiProperty({ enum: FAULT_KINDS })
  kind!: string;
}

export class RecoveryReply {
  @ApiProperty()
  total!: RecoveryTimes;

  @ApiProperty({ type: [RecoveryOfKind], description: 'Only the kinds that occurred.' })
  kinds!: RecoveryOfKind[];
}

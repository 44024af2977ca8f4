import { ApiProperty } from '@nestjs/swagger';
import { TextField } from '#libs/http';
import { HighRiskRequest } from '../../high-risk/high-risk.dto.js';
import { ROBOT_ERRORS } from './robot.rules.js';

export class AlertRobotRequest extends HighRiskRequest {
  @TextField(500, {
    description: "The robot's webhook address, or its key. Only the key is kept, and never shown.",
  })
  webhook!: string;
}

class AlertRobotError {
  @ApiProperty()
  at!: Date;

  @ApiProperty({ enum: ROBOT_ERRORS })
  code!: string;

  @ApiProperty({ example: 'errcode 93000' })
  detail!: string;
}

export class AlertRobotReply {
  @ApiProperty({
    enum: ['unavailable', 'absent', 'active', 'retrying', 'stopped'],
    description:
      'unavailable: the server has no WECOM_API_URL. stopped: it waits for a new key, or for a ' +
      'test message that succeeds.',
  })
  state!: string;

  @ApiProperty({ type: Date, nullable: true })
  setAt!: Date | null;

  @ApiProperty({ type: Date, nullable: true })
  lastSuccessAt!: Date | null;

  @ApiProperty({ type: AlertRobotError, nullable: true })
  lastError!: AlertRobotError | null;
}

import { ApiProperty } from '@nestjs/swagger';

class BoardChange {
  @ApiProperty()
  imei!: string;

  @ApiProperty({
    description: 'False if the MQTT broker has not confirmed the change. It gets it when it can.',
  })
  brokerUpdated!: boolean;
}

export class BoardSecretReply extends BoardChange {
  @ApiProperty({ description: "The board's new MQTT password." })
  secret!: string;
}

export class BoardStateReply extends BoardChange {
  @ApiProperty()
  disabled!: boolean;
}

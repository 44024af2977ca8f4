import { ApiProperty } from '@nestjs/swagger';
import { IsIn } from 'class-validator';
import {
  MachineKind,
  type MachineSummary,
  MAX_COINS_PER_COMMAND,
  nameOf,
  namesOf,
} from '#libs/contracts';
import { IntegerField, ListField, TextField } from '#libs/http';
import { MAX_ORDER_FEN } from '#libs/money';
import { Page } from '../paging.js';

class OfferRequest {
  @TextField(64, { example: 'coins-10' })
  id!: string;

  @IntegerField(1, MAX_COINS_PER_COMMAND)
  coins!: number;

  @IntegerField(1, MAX_ORDER_FEN)
  priceFen!: number;
}

export class MachineRequest {
  @TextField(64)
  storeId!: string;

  @TextField(64, { description: "One of the tenant's registered mini-program apps." })
  appId!: string;

  @ApiProperty({ enum: ['arcade'] })
  @IsIn(['arcade'])
  kind!: 'arcade';

  @TextField(100)
  name!: string;

  @TextField(15, { description: "The 15 digits of its board's IMEI." })
  imei!: string;

  @ListField(OfferRequest, 20)
  offers!: OfferRequest[];
}

export class InstalledMachine {
  @ApiProperty({ description: 'The code on its current sticker.' })
  code!: string;

  @ApiProperty({ description: "The board's MQTT client id and user name." })
  imei!: string;

  @ApiProperty({ description: "The board's MQTT password." })
  secret!: string;
}

export class MachineReply {
  @ApiProperty()
  readonly id: string;

  @ApiProperty()
  readonly tenantId: string;

  @ApiProperty()
  readonly storeName: string;

  @ApiProperty({ enum: namesOf(MachineKind) })
  readonly kind: string;

  @ApiProperty()
  readonly name: string;

  @ApiProperty({ description: "A board's IMEI or a printer's id." })
  readonly deviceId: string;

  @ApiProperty({ description: 'The code on its current sticker.' })
  readonly code: string;

  constructor(machine: MachineSummary) {
    this.id = machine.id;
    this.tenantId = machine.tenantId;
    this.storeName = machine.storeName;
    this.kind = nameOf(MachineKind, machine.kind);
    this.name = machine.name;
    this.deviceId = machine.deviceId;
    this.code = machine.code;
  }
}

export class MachinePage extends Page<MachineReply> {
  @ApiProperty({ type: [MachineReply] })
  items!: MachineReply[];
}

export class StickerReply {
  @ApiProperty({ description: 'The code for the new sticker.' })
  code!: string;
}

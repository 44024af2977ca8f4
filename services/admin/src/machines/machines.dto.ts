import { ApiProperty } from '@nestjs/swagger';
import { MachineKind, type MachineSummary, nameOf, namesOf } from '#libs/contracts';
import { Page } from '../paging.js';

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

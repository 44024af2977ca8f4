import { ApiProperty } from '@nestjs/swagger';
import {
  nameIfKnown,
  nameOf,
  namesOf,
  PAPERS,
  type PrinterCapabilities,
  PrinterCondition,
  PrinterDriver,
  type QueueStatus,
} from '#libs/contracts';

export class CapabilitiesReply {
  @ApiProperty({ enum: PAPERS, isArray: true })
  readonly papers: string[];

  @ApiProperty()
  readonly colour: boolean;

  @ApiProperty()
  readonly duplex: boolean;

  constructor({ papers, colour, duplex }: PrinterCapabilities) {
    this.papers = papers;
    this.colour = colour;
    this.duplex = duplex;
  }
}

class SupplyReply {
  @ApiProperty({ description: 'As the printer calls it.' })
  readonly name!: string;

  @ApiProperty({ type: 'integer', nullable: true, description: 'Null if the printer cannot tell.' })
  readonly percent!: number | null;
}

/** What an agent's last heartbeat said of one queue, however old that is. */
export class QueueReport {
  @ApiProperty({ enum: namesOf(PrinterCondition) })
  readonly condition: string;

  @ApiProperty({ enum: namesOf(PrinterDriver), nullable: true })
  readonly driver: string | null;

  @ApiProperty({ type: [SupplyReply] })
  readonly supplies: SupplyReply[];

  @ApiProperty({ type: String, nullable: true, description: 'Why it is not ready, for people.' })
  readonly detail: string | null;

  constructor(status: QueueStatus) {
    this.condition = nameOf(PrinterCondition, status.condition);
    this.driver = nameIfKnown(PrinterDriver, status.driver) ?? null;
    this.supplies = status.supplies.map(({ name, percent = null }) => ({ name, percent }));
    this.detail = status.detail ?? null;
  }
}

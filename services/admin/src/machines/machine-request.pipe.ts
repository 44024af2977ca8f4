import { Injectable, type PipeTransform } from '@nestjs/common';
import { validationPipe } from '#libs/http';
import { ArcadeRequest, type MachineRequest, PrinterRequest } from './machines.dto.js';

/** The global pipe cannot validate a union, so this one picks the class by `kind`. */
@Injectable()
export class MachineRequestPipe implements PipeTransform<unknown, Promise<MachineRequest>> {
  private readonly validation = validationPipe();

  transform(body: { kind?: unknown } | null | undefined): Promise<MachineRequest> {
    const metatype = body?.kind === 'printer' ? PrinterRequest : ArcadeRequest;
    return this.validation.transform(body, { type: 'body', metatype }) as Promise<MachineRequest>;
  }
}

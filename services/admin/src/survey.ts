import { Injectable } from '@nestjs/common';
import type { Message } from '@bufbuild/protobuf';
import {
  type CallContract,
  type Fields,
  STATEFUL_SERVICES,
  type StatefulService,
} from '#libs/contracts';
import { Bus } from '#libs/messaging';
import { Log } from '#libs/runtime';

export interface Answers<Response> {
  readonly answers: readonly { readonly service: StatefulService; readonly answer: Response }[];
  readonly unavailable: StatefulService[];
}

/** Questions for a page that is still worth showing when some services do not answer. */
@Injectable()
export class Survey {
  constructor(
    private readonly bus: Bus,
    private readonly log: Log,
  ) {}

  /** Undefined if there is no answer. */
  async ask<Request extends Message, Response extends Message>(
    contract: CallContract<Request, Response>,
    request: Fields<NoInfer<Request>>,
  ): Promise<Response | undefined> {
    return this.bus.demand(contract, request).catch((err: unknown) => {
      this.log.warn({ err }, 'A service did not answer');
      return undefined;
    });
  }

  async askAll<Request extends Message, Response extends Message>(
    contractOf: (service: StatefulService) => CallContract<Request, Response>,
    request: Fields<NoInfer<Request>>,
  ): Promise<Answers<Response>> {
    const results = await Promise.all(
      STATEFUL_SERVICES.map(async (service) => ({
        service,
        answer: await this.ask(contractOf(service), request),
      })),
    );
    return {
      answers: results.flatMap(({ service, answer }) => (answer ? [{ service, answer }] : [])),
      unavailable: results.filter(({ answer }) => !answer).map(({ service }) => service),
    };
  }
}

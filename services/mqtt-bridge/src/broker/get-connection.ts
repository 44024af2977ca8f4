import { Controller } from '@nestjs/common';
import { type Answer, Bridge, type GetConnectionResponse } from '#libs/contracts';
import { OnCall } from '#libs/messaging';
import { Broker } from './broker.js';

@Controller()
export class GetConnection {
  constructor(private readonly broker: Broker) {}

  @OnCall(Bridge.getConnection)
  handle(): Promise<Answer<GetConnectionResponse>> {
    return this.broker.use((session) => Promise.resolve({ ageMs: session.ageMs }));
  }
}

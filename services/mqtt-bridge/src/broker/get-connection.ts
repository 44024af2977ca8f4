import { Controller } from '@nestjs/common';
import { type Answer, Bridge, type GetConnectionResponse, Refusal } from '#libs/contracts';
import { OnCall } from '#libs/messaging';
import { Metrics } from '#libs/telemetry';
import { Broker } from './broker.js';

@Controller()
export class GetConnection {
  constructor(
    private readonly broker: Broker,
    metrics: Metrics,
  ) {
    metrics.check(
      { name: 'scanvend_mqtt_up', help: 'Whether this replica is connected to the MQTT broker.' },
      async () => !((await this.handle()) instanceof Refusal),
    );
  }

  @OnCall(Bridge.getConnection)
  handle(): Promise<Answer<GetConnectionResponse>> {
    return this.broker.use((session) => Promise.resolve({ ageMs: session.ageMs }));
  }
}

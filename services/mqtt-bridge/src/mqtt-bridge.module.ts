import { Module } from '@nestjs/common';
import { type JudgesReadiness, NO_NATS } from '#libs/service';
import { Broker } from './broker/broker.js';
import { GetConnection } from './broker/get-connection.js';
import { ManageLogins } from './logins/manage-logins.js';
import { FloodGate } from './messages/flood-gate.js';
import { ForwardUplinks } from './messages/forward-uplinks.js';
import { SendToBoard } from './messages/send-to-board.js';
import { Signatures } from './signatures.js';

@Module({
  controllers: [GetConnection, ManageLogins, SendToBoard],
  providers: [Broker, FloodGate, ForwardUplinks, Signatures],
})
export class MqttBridgeModule implements JudgesReadiness {
  constructor(private readonly broker: Broker) {}

  /** So that a rolling upgrade stops at a replica that cannot log in to the broker. */
  whyUnready(hasNats: boolean): string | undefined {
    if (!hasNats) return NO_NATS;
    return this.broker.isUp ? undefined : 'The MQTT broker is not connected';
  }
}

import { Module } from '@nestjs/common';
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
export class MqttBridgeModule {}

import { Module } from '@nestjs/common';
import { Broker } from './broker/broker.js';
import { ProvisionBoard } from './logins/provision-board.js';
import { ForwardUplinks } from './messages/forward-uplinks.js';
import { SendToBoard } from './messages/send-to-board.js';

@Module({ controllers: [ProvisionBoard, SendToBoard], providers: [Broker, ForwardUplinks] })
export class MqttBridgeModule {}

import type { ServiceDefinition } from '#libs/service';
import { BridgeSettings } from './config.js';
import { MqttBridgeModule } from './mqtt-bridge.module.js';

export const mqttBridge: ServiceDefinition = {
  name: 'mqtt-bridge',
  module: MqttBridgeModule,
  settings: BridgeSettings,
};

import type { ServiceDefinition } from '#libs/service';
import { GatewaySettings } from './config.js';
import { GatewayModule } from './gateway.module.js';

export const gateway: ServiceDefinition = {
  name: 'gateway',
  module: GatewayModule,
  settings: GatewaySettings,
  api: {
    title: 'ScanVend customer API',
    description: 'Log in, scan a sticker, order a print or coins, and follow the order.',
    sections: ['Sessions', 'Machines', 'Documents', 'Quotes', 'Orders'],
  },
};

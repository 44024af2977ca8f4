import type { ServiceDefinition } from '#libs/service';
import { EdgeAgentSettings } from './config.js';
import { EdgeAgentModule } from './edge-agent.module.js';

export const edgeAgent: ServiceDefinition = {
  name: 'edge-agent',
  module: EdgeAgentModule,
  settings: EdgeAgentSettings,
};

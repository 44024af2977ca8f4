import type { ServiceDefinition } from '#libs/service';
import { Board } from './boards/board.entity.js';
import { Command } from './commands/command.entity.js';
import { DeviceCommandSettings } from './config.js';
import { DeviceCommandModule } from './device-command.module.js';
import { Boards1798200000001 } from './migrations/1798200000001-boards.js';
import { CommandSaleKind1798900000010 } from './migrations/1798900000010-command-sale-kind.js';
import { holdOpenCommands } from './restore/hold-restored.js';

export const deviceCommand: ServiceDefinition = {
  name: 'device-command',
  module: DeviceCommandModule,
  settings: DeviceCommandSettings,
  schema: {
    entities: [Board, Command],
    migrations: [Boards1798200000001, CommandSaleKind1798900000010],
  },
  afterRestore: holdOpenCommands,
};

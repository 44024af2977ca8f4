import { Module } from '@nestjs/common';
import { CheckBoard } from './boards/check-board.js';
import { Presence } from './boards/presence.js';
import { RegisterBoard } from './boards/register-board.js';
import { CreateCommand } from './commands/create-command.js';
import { DispatchCommands } from './commands/dispatch-commands.js';
import { Downlink } from './protocol/downlink.js';
import { ReceiveUplink } from './receive-uplink.js';

@Module({
  controllers: [CheckBoard, CreateCommand, ReceiveUplink, RegisterBoard],
  providers: [DispatchCommands, Downlink, Presence],
})
export class DeviceCommandModule {}

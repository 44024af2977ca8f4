import { Module } from '@nestjs/common';
import { Bus } from '#libs/messaging';
import { CheckBoard } from './boards/check-board.js';
import { GetBoard } from './boards/get-board.js';
import { Presence } from './boards/presence.js';
import { RegisterBoard } from './boards/register-board.js';
import { ReportFlood } from './boards/report-flood.js';
import { CancelCommand } from './commands/cancel-command.js';
import { CreateCommand } from './commands/create-command.js';
import { DispatchCommands } from './commands/dispatch-commands.js';
import { Logins } from './logins/logins.js';
import { RestoreLogins } from './logins/restore-logins.js';
import { RotateSecret } from './logins/rotate-secret.js';
import { SetDisabled } from './logins/set-disabled.js';
import { SigningBus } from './logins/signing-bus.js';
import { Downlink } from './protocol/downlink.js';
import { ReceiveUplink } from './receive-uplink.js';

@Module({
  controllers: [
    CancelCommand,
    CheckBoard,
    CreateCommand,
    GetBoard,
    ReceiveUplink,
    RegisterBoard,
    ReportFlood,
    RotateSecret,
    SetDisabled,
  ],
  providers: [
    { provide: Bus, useClass: SigningBus },
    DispatchCommands,
    Downlink,
    Logins,
    Presence,
    RestoreLogins,
  ],
})
export class DeviceCommandModule {}

import { Module } from '@nestjs/common';
import { Bus } from '#libs/messaging';
import { FulfilmentMetrics } from '#libs/telemetry';
import { WatchBoards } from './alerts/watch-boards.js';
import { CheckBoard } from './boards/check-board.js';
import { DescribeBoard } from './boards/describe-board.js';
import { GetBoard } from './boards/get-board.js';
import { Presence } from './boards/presence.js';
import { RegisterBoard } from './boards/register-board.js';
import { ReportFlood } from './boards/report-flood.js';
import { CancelCommand } from './commands/cancel-command.js';
import { CommandMetrics } from './commands/command-metrics.js';
import { CreateCommand } from './commands/create-command.js';
import { DispatchCommands } from './commands/dispatch-commands.js';
import { SendCommand } from './commands/send-command.js';
import { ReadCounters } from './counters/read-counters.js';
import { CountByModel } from './fleet/count-by-model.js';
import { ListBoards } from './fleet/list-boards.js';
import { Logins } from './logins/logins.js';
import { RestoreLogins } from './logins/restore-logins.js';
import { RotateSecret } from './logins/rotate-secret.js';
import { SetDisabled } from './logins/set-disabled.js';
import { SigningBus } from './logins/signing-bus.js';
import { ListLog } from './online-log/list-log.js';
import { NoticeSilence } from './online-log/notice-silence.js';
import { PruneLog } from './online-log/prune-log.js';
import { Downlink } from './protocol/downlink.js';
import { ListReceipts } from './receipts/list-receipts.js';
import { ReceiveUplink } from './receive-uplink.js';
import { ReadRecords } from './records/read-records.js';
import { Reannounce } from './records/reannounce.js';

@Module({
  controllers: [
    CancelCommand,
    CheckBoard,
    CountByModel,
    CreateCommand,
    DescribeBoard,
    GetBoard,
    ListBoards,
    ListLog,
    ListReceipts,
    ReadCounters,
    ReadRecords,
    Reannounce,
    ReceiveUplink,
    RegisterBoard,
    ReportFlood,
    RotateSecret,
    SetDisabled,
  ],
  providers: [
    { provide: Bus, useClass: SigningBus },
    CommandMetrics,
    DispatchCommands,
    SendCommand,
    Downlink,
    FulfilmentMetrics,
    Logins,
    NoticeSilence,
    Presence,
    PruneLog,
    RestoreLogins,
    WatchBoards,
  ],
})
export class DeviceCommandModule {}

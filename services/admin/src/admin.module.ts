import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { ThrottlerGuard, ThrottlerModule } from '@nestjs/throttler';
import { rateLimit } from '#libs/http';
import { AlertsController } from './alerts/alerts.controller.js';
import { RecordAlert } from './alerts/record-alert.js';
import { AuditController } from './audit/audit.controller.js';
import { AdminSettings } from './config.js';
import { DeadLettersController } from './dead-letters/dead-letters.controller.js';
import { PruneConfirmations } from './high-risk/prune-confirmations.js';
import { MachinesController } from './machines/machines.controller.js';
import { OrdersController } from './orders/orders.controller.js';
import { CreateStaff } from './staff/create-staff.js';
import { StaffGuard } from './staff/staff.guard.js';
import { Survey } from './survey.js';

@Module({
  imports: [
    ThrottlerModule.forRootAsync({
      inject: [AdminSettings],
      useFactory: (settings: AdminSettings) => rateLimit(settings.rateLimitPerMinute),
    }),
  ],
  controllers: [
    OrdersController,
    MachinesController,
    AlertsController,
    DeadLettersController,
    AuditController,
    CreateStaff,
    RecordAlert,
  ],
  providers: [
    Survey,
    PruneConfirmations,
    // In this order, so that guesses at a token are counted before they reach the database.
    { provide: APP_GUARD, useClass: ThrottlerGuard },
    { provide: APP_GUARD, useClass: StaffGuard },
  ],
})
export class AdminModule {}

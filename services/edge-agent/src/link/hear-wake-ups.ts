import { Controller } from '@nestjs/common';
import { JobWaiting } from '#libs/contracts';
import { OnSignal } from '#libs/messaging';
import { WakeUps } from './wake-ups.js';

@Controller()
export class HearWakeUps {
  constructor(private readonly wakeUps: WakeUps) {}

  @OnSignal(JobWaiting)
  handle({ queueName }: JobWaiting): void {
    this.wakeUps.wake(queueName);
  }
}

import { Controller } from '@nestjs/common';
import { JobWaiting } from '#libs/contracts';
import { OnSignal } from '#libs/messaging';
import { Centre } from './centre.js';

@Controller()
export class HearWakeUps {
  constructor(private readonly centre: Centre) {}

  @OnSignal(JobWaiting)
  handle({ queueName }: JobWaiting): void {
    this.centre.wake(queueName);
  }
}

import { Injectable, type OnModuleInit } from '@nestjs/common';
import { InvalidSettings, messageOf } from '#libs/runtime';
import { DocumentSettings } from '../config.js';
import { Scratch } from '../files/scratch.js';
import { Workshop } from './workshop.js';

const TIME_LIMIT_MS = 60_000;

/** A sandbox that the system forbids stops the service at start, not at a customer's first file. */
@Injectable()
export class CheckSandbox implements OnModuleInit {
  constructor(
    private readonly scratch: Scratch,
    private readonly settings: DocumentSettings,
  ) {}

  onModuleInit(): Promise<void> {
    const { convertSandbox: sandbox, programMemoryBytes: memoryBytes } = this.settings;
    return this.scratch.withFolder(async (dir) => {
      const confinement = { sandbox, dir, memoryBytes, timeLimitMs: TIME_LIMIT_MS };
      const workshop = new Workshop(AbortSignal.timeout(TIME_LIMIT_MS), confinement);
      await workshop.run({ command: 'true', args: [] }).catch((cause: unknown) => {
        const advice = 'It needs bubblewrap and user namespaces';
        const message = `CONVERT_SANDBOX=${sandbox} does not work here. ${advice}: ${messageOf(cause)}`;
        throw new InvalidSettings(message, { cause });
      });
    });
  }
}

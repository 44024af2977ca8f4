import { Injectable } from '@nestjs/common';
import { Refusal } from '#libs/contracts';
import { Problem } from '#libs/http';
import { Database } from '#libs/messaging';
import { Log } from '#libs/runtime';
import { insertOutcome, type Outcome } from './audit.queries.js';
import type { Plan } from './plan.js';

const OUTCOME_UNKNOWN = 'The action was cut short, and may or may not have happened.';

@Injectable()
export class Auditor {
  constructor(
    private readonly database: Database,
    private readonly log: Log,
  ) {}

  /** Performs a plan whose attempt is committed. `advice` is for a caller left without an answer. */
  async perform(plan: Plan<object>, entryId: string, advice: string): Promise<object> {
    const result = await plan.perform().catch(async (err: unknown) => {
      this.log.error({ err, entryId }, 'An action was cut short');
      await this.finish(entryId, { outcome: 'unknown', detail: OUTCOME_UNKNOWN });
      throw new Problem(503, 'outcome_unknown', `${OUTCOME_UNKNOWN} ${advice}`);
    });

    if (result instanceof Refusal) {
      await this.finish(entryId, { outcome: 'refused', detail: result.message });
      throw Problem.of(result);
    }
    const { before, after, reply } = result;
    await this.finish(entryId, { outcome: 'succeeded', before, after });
    return reply;
  }

  /** Never throws: an error in place of the owner's answer would invite doing it a second time. */
  private async finish(entryId: string, outcome: Outcome): Promise<void> {
    await insertOutcome(this.database, entryId, outcome).catch((err: unknown) => {
      this.log.error({ err, entryId, ...outcome }, 'An outcome is missing from the audit log');
    });
  }
}

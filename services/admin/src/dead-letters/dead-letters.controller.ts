import { Controller, Get, Param, Post, UseGuards } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { type ListDeadLettersResponse, recordsOf, Refusal } from '#libs/contracts';
import { Problem, unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import type { Plan } from '../audit/plan.js';
import { HighRisk } from '../high-risk/high-risk.js';
import { NoQuery } from '../no-query.guard.js';
import { Roles } from '../staff/staff.guard.js';
import { Survey } from '../survey.js';
import {
  DeadLetterList,
  DeadLetterPath,
  DeadLetterReply,
  ReplayReply,
} from './dead-letters.dto.js';

/** As the contract of `ListDeadLetters` says. */
const MOST_LISTED = 100;

@Controller('admin/v1/dead-letters')
export class DeadLettersController {
  constructor(
    private readonly bus: Bus,
    private readonly survey: Survey,
  ) {}

  @Get()
  @Roles('platform_admin')
  @UseGuards(NoQuery)
  @ApiOperation({ summary: 'List the events that services could not handle' })
  @ApiOkResponse({ type: DeadLetterList, description: 'Oldest first' })
  async list(): Promise<DeadLetterList> {
    const { answers, unavailable } = await this.survey.askAll(
      (service) => recordsOf(service).listDeadLetters,
      {},
    );
    const items = answers
      .flatMap(({ service, answer }) =>
        answer.deadLetters.map((letter) => new DeadLetterReply(service, letter)),
      )
      .sort((a, b) => a.failedAt.getTime() - b.failedAt.getTime());
    const truncated = answers.filter(({ answer }) => isFull(answer)).map(({ service }) => service);
    return { items, truncated, unavailable };
  }

  @Post(':service/:eventId/replay')
  @Roles('platform_admin')
  @HighRisk('dead_letter.replay')
  @ApiOperation({
    summary: 'Hand a dead letter to its service again',
    description: 'High-risk. If it fails again the answer is 409 replay_failed, and it stays.',
  })
  @ApiOkResponse({ type: ReplayReply, description: 'The service has handled the event' })
  async replay(@Param() path: DeadLetterPath): Promise<Plan<ReplayReply>> {
    const eventId = path.eventId.toLowerCase();
    const records = recordsOf(path.service);
    const listed = unwrap(await this.bus.call(records.listDeadLetters, {}));
    const letter = listed.deadLetters.find((candidate) => candidate.eventId === eventId);
    // It may be waiting behind a full list, and then only the replay can tell.
    if (!letter && !isFull(listed)) {
      const detail = 'No dead letter with that id is waiting; it may have been replayed already.';
      throw new Problem(404, 'dead_letter_not_found', detail);
    }

    return {
      target: { type: 'dead_letter', id: `${path.service}/${eventId}`, tenantId: null },
      perform: async () => {
        const replayed = await this.bus.call(records.replayDeadLetter, { eventId });
        if (replayed instanceof Refusal) return replayed;
        const before = { state: 'waiting', subject: letter?.subject, error: letter?.error };
        const after = { state: 'replayed' };
        return { before, after, reply: after };
      },
    };
  }
}

function isFull({ deadLetters }: ListDeadLettersResponse): boolean {
  return deadLetters.length >= MOST_LISTED;
}

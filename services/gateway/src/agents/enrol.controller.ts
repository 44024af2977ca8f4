import { Body, Controller, HttpCode, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { type EnrolAgentResponse, Enrolment, type Fields } from '#libs/contracts';
import { TextField, unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { Anonymous } from '../sessions/customer.guard.js';

/** `print-dispatch` has to give the hub the new account. */
const ENROL_TIMEOUT_MS = 15_000;

class NewEnrolment {
  @TextField(64)
  code!: string;

  @TextField(64)
  userKey!: string;

  @TextField(64)
  tokenSha256!: string;
}

@Controller('v1/agent/enrol')
@ApiExcludeController()
export class EnrolController {
  constructor(private readonly bus: Bus) {}

  @Post()
  @Anonymous()
  @HttpCode(200)
  async enrol(@Body() body: NewEnrolment): Promise<Fields<EnrolAgentResponse>> {
    const { agentId, name, storeId, userJwt, hubUrl, hubCa } = unwrap(
      await this.bus.call(Enrolment.enrolAgent, body, { timeoutMs: ENROL_TIMEOUT_MS }),
    );
    return { agentId, name, storeId, userJwt, hubUrl, hubCa };
  }
}

import { Body, Controller, Post } from '@nestjs/common';
import { ApiBody, ApiCreatedResponse, ApiOperation, ApiProperty } from '@nestjs/swagger';
import { Payments, present } from '#libs/contracts';
import { TextField, unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { Anonymous } from './customer.guard.js';
import { SessionTokens } from './session-tokens.js';

/** `payment` has to ask WeChat. */
const LOGIN_TIMEOUT_MS = 12_000;

class NewSession {
  @TextField(256, { description: 'From wx.login.', example: 'user:demo' })
  code!: string;

  @TextField(64, { optional: true, description: "By default the first tenant's app." })
  appId?: string;
}

class SessionReply {
  @ApiProperty()
  token!: string;
}

@Controller('v1/sessions')
export class SessionsController {
  constructor(
    private readonly bus: Bus,
    private readonly tokens: SessionTokens,
  ) {}

  @Post()
  @Anonymous()
  @ApiOperation({ summary: 'Log in with WeChat' })
  @ApiBody({ type: NewSession, examples: { sandbox: { value: { code: 'user:demo' } } } })
  @ApiCreatedResponse({ type: SessionReply })
  async logIn(@Body() { code, appId }: NewSession): Promise<SessionReply> {
    const options = { timeoutMs: LOGIN_TIMEOUT_MS };
    const answer = await this.bus.call(Payments.identifyCustomer, { code, appId }, options);
    return { token: this.tokens.issue(present(unwrap(answer).customer)) };
  }
}

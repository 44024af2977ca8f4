import { Module } from '@nestjs/common';
import { SessionTokens } from './session-tokens.js';
import { SessionsController } from './sessions.controller.js';

@Module({ controllers: [SessionsController], providers: [SessionTokens], exports: [SessionTokens] })
export class SessionsModule {}

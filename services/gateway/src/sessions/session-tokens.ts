import { createSecretKey, type KeyObject } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import jwt from 'jsonwebtoken';
import { type Customer, type Fields, Refusal } from '#libs/contracts';
import { bearerToken } from '#libs/http';
import { GatewaySettings } from '../config.js';

export type Identity = Fields<Customer>;

/** Signed tokens, so that the gateway keeps no state. */
@Injectable()
export class SessionTokens {
  private readonly key: KeyObject;

  constructor(private readonly settings: GatewaySettings) {
    this.key = createSecretKey(settings.sessionKey, 'hex');
  }

  issue({ appId, openId }: Identity): string {
    const expiresIn = this.settings.sessionTtlSeconds;
    return jwt.sign({ aud: appId, sub: openId }, this.key, { algorithm: 'HS256', expiresIn });
  }

  identify(request: FastifyRequest): Identity | Refusal {
    const token = bearerToken(request);
    if (token === undefined) {
      const message = 'Send "Authorization: Bearer <token>", with a token from POST /v1/sessions.';
      return Refusal.unauthenticated('token_missing', message);
    }
    try {
      const claims = jwt.verify(token, this.key, { algorithms: ['HS256'] });
      const { aud, sub } = claims as { aud: string; sub: string };
      return { appId: aud, openId: sub };
    } catch (error) {
      return error instanceof jwt.TokenExpiredError
        ? Refusal.unauthenticated('token_expired', 'The token has expired. Log in again.')
        : Refusal.unauthenticated('token_invalid', 'The token is not valid. Log in again.');
    }
  }

  /** Whom to count a request against. Many customers share the address of a store's Wi-Fi. */
  clientOf(request: FastifyRequest): string {
    const identity = this.identify(request);
    return identity instanceof Refusal ? request.ip : `${identity.appId}/${identity.openId}`;
  }
}

import { randomBytes } from 'node:crypto';
import type { FastifyInstance } from 'fastify';
import type { Merchants } from './merchants.js';
import { openidOf } from './openid.js';

type Query = Record<string, string | string[] | undefined>;

/** As at WeChat, a refusal is a 200 with an `errcode`. */
export function addLoginRoute(app: FastifyInstance, merchants: Merchants): void {
  app.get<{ Querystring: Query }>('/sns/jscode2session', ({ query }) => {
    const { appid, secret, js_code: code, grant_type: grantType } = query;
    if (!appid) return { errcode: 41002, errmsg: 'appid missing' };
    if (!secret) return { errcode: 41004, errmsg: 'appsecret missing' };
    if (!code) return { errcode: 41008, errmsg: 'missing code' };
    if (grantType !== 'authorization_code') return { errcode: 40002, errmsg: 'invalid grant_type' };

    const known = typeof appid === 'string' ? merchants.findApp(appid) : undefined;
    if (!known) return { errcode: 40013, errmsg: 'invalid appid' };
    if (secret !== known.appSecret) return { errcode: 40125, errmsg: 'invalid appsecret' };

    const userName = typeof code === 'string' ? /^user:(.+)$/s.exec(code)?.[1] : undefined;
    if (!userName) return { errcode: 40029, errmsg: 'invalid code' };
    return {
      openid: openidOf(known.appId, userName),
      session_key: randomBytes(16).toString('base64'),
    };
  });
}

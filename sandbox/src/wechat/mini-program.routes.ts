import { randomBytes } from 'node:crypto';
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { describeIssues } from '../problem.js';
import type { AccessTokens } from './access-tokens.js';
import type { App, Merchants } from './merchants.js';
import { MiniProgramError, refuse } from './mini-program-error.js';
import { openidOf } from './openid.js';
import { type Shipping, ShippingUpload } from './shipping.js';
import type { Traffic } from './traffic.js';

const OK = { errcode: 0, errmsg: 'ok' };

const Fields = z.record(z.string(), z.unknown());
type Fields = z.infer<typeof Fields>;

interface Parts {
  merchants: Merchants;
  tokens: AccessTokens;
  shipping: Shipping;
  traffic: Traffic;
}

export function addMiniProgramRoutes(api: FastifyInstance, parts: Parts): void {
  const { merchants, tokens, shipping, traffic } = parts;
  api.setErrorHandler(answerWithErrcode);

  const logIn = ({ query }: FastifyRequest): object => {
    const fields = Fields.parse(query);
    const { appId } = appOf(merchants, fields, 'authorization_code');
    const code = fields.js_code;
    if (!code) refuse(41008, 'missing code');
    const userName = typeof code === 'string' ? /^user:(.+)$/s.exec(code)?.[1] : undefined;
    if (!userName) refuse(40029, 'invalid code');
    return { openid: openidOf(appId, userName), session_key: randomBytes(16).toString('base64') };
  };

  const issueToken = ({ body }: FastifyRequest): object => {
    const fields = Fields.parse(body);
    const { appId } = appOf(merchants, fields, 'client_credential');
    const { value, expiresAtMs } = tokens.issue(appId, fields.force_refresh === true);
    return { access_token: value, expires_in: Math.round((expiresAtMs - Date.now()) / 1000) };
  };

  const isTradeManaged = (request: FastifyRequest): object => {
    const appId = callerOf(tokens, request);
    const { appid } = Fields.parse(request.body);
    if (!appid) refuse(40097, 'invalid args: appid missing');
    if (appid !== appId) refuse(40013, "invalid appid: not the access_token's app");
    const managed = merchants.ofApp(appId).some(({ controls }) => controls.shippingManaged);
    return { ...OK, is_trade_managed: managed };
  };

  const uploadShipping = (request: FastifyRequest): object => {
    shipping.upload(callerOf(tokens, request), ShippingUpload.parse(request.body));
    return OK;
  };

  api.get('/sns/jscode2session', traffic.route('login', logIn));
  api.post('/cgi-bin/stable_token', traffic.route('token', issueToken));
  api.post('/wxa/sec/order/is_trade_managed', traffic.route('trade_managed', isTradeManaged));
  api.post('/wxa/sec/order/upload_shipping_info', traffic.route('shipping', uploadShipping));
}

function appOf(merchants: Merchants, fields: Fields, grantType: string): App {
  const { appid, secret } = fields;
  if (!appid) refuse(41002, 'appid missing');
  if (!secret) refuse(41004, 'appsecret missing');
  if (fields.grant_type !== grantType) refuse(40002, 'invalid grant_type');
  const app = typeof appid === 'string' ? merchants.findApp(appid) : undefined;
  if (!app) refuse(40013, 'invalid appid');
  if (secret !== app.appSecret) refuse(40125, 'invalid appsecret');
  return app;
}

function callerOf(tokens: AccessTokens, { query }: FastifyRequest): string {
  const token = Fields.parse(query).access_token;
  if (!token || typeof token !== 'string') refuse(41001, 'access_token missing');
  return tokens.appIdOf(token) ?? refuse(40001, 'access_token is invalid or not latest');
}

function answerWithErrcode(
  error: FastifyError,
  request: FastifyRequest,
  reply: FastifyReply,
): void {
  const { errcode, message } = toMiniProgramError(error);
  if (errcode === -1) request.log.error(error);
  void reply.status(200).send({ errcode, errmsg: message });
}

function toMiniProgramError(error: FastifyError): MiniProgramError {
  if (error instanceof MiniProgramError) return error;
  if (error instanceof z.ZodError) return new MiniProgramError(47001, describeIssues(error));
  if ((error.statusCode ?? 500) < 500) return new MiniProgramError(47001, error.message);
  return new MiniProgramError(-1, 'See the sandbox log');
}

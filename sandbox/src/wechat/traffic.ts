import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyReply, FastifyRequest, RouteShorthandOptionsWithHandler } from 'fastify';
import { type Fault, type Faults, isMiniProgram, type Operation } from './faults.js';
import { randomHex } from './formats.js';
import { statusOfCode } from './pay-error.js';
import type { RequestLog } from './request-log.js';
import { alterBill, alterSignedJson, probeSignature } from './tampering.js';

const MESSAGE = 'The sandbox was told to answer this';

type Handler = (request: FastifyRequest, reply: FastifyReply) => object | undefined;
type Payload = string | Buffer | undefined;

/** Stands between the wire and WeChat's routes: logs each request, and lets faults strike it. */
export class Traffic {
  private readonly struck = new WeakMap<FastifyRequest, Fault | undefined>();

  constructor(
    private readonly faults: Faults,
    private readonly log: RequestLog,
    private readonly subjectsOf: (request: FastifyRequest) => string[],
  ) {}

  /** `handle` returns the body, and must not send it: a fault may run it twice. */
  route(on: Operation, handle: Handler): RouteShorthandOptionsWithHandler {
    return {
      exposeHeadRoute: false,
      handler: (request, reply) => {
        const fault = this.faults.take(on, this.subjectsOf(request));
        this.struck.set(request, fault);
        if (fault?.effect === 'lose_request') return reply.send();
        if (fault?.effect === 'error') return answerError(fault, reply);
        if (fault?.effect === 'repeat') handle(request, reply);
        return reply.send(handle(request, reply));
      },
      // A route's own hook runs last, after the reply has been signed.
      onSend: async (request, reply, payload) => {
        const fault = this.struck.get(request);
        const dropped = fault?.effect === 'lose' || fault?.effect === 'lose_request';
        this.log.record(on, this.subjectsOf(request), dropped ? null : reply.statusCode);
        if (dropped) request.socket.destroy();
        if (fault?.effect === 'delay') await sleep(fault.delayMs, undefined, { ref: false });
        if (fault?.effect === 'probe') void reply.header('Wechatpay-Signature', probeSignature());
        return fault?.effect === 'corrupt' ? corrupt(on, reply, payload as Payload) : payload;
      },
    };
  }
}

function answerError({ on, status, code }: Fault, reply: FastifyReply): FastifyReply {
  if (isMiniProgram(on)) {
    return reply.status(status ?? 200).send({ errcode: Number(code ?? -1), errmsg: MESSAGE });
  }
  if (status === 202) return reply.status(status).send();
  const name = String(code ?? 'SYSTEM_ERROR');
  return reply.status(status ?? statusOfCode(name)).send({ code: name, message: MESSAGE });
}

function corrupt(on: Operation, reply: FastifyReply, payload: Payload): Payload {
  if (Buffer.isBuffer(payload)) {
    return alterBill(payload, reply.getHeader('content-type') === 'application/gzip');
  }
  if (!payload) {
    // A 204 can carry no body, so another of the signed lines changes.
    void reply.header('Wechatpay-Nonce', randomHex(32));
    return payload;
  }
  // An unsigned reply can only be found out if it is broken.
  return isMiniProgram(on) ? payload.slice(0, -2) : alterSignedJson(payload);
}

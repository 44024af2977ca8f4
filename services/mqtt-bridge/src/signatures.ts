import { timingSafeEqual } from 'node:crypto';
import type { Message } from '@bufbuild/protobuf';
import { Injectable } from '@nestjs/common';
import { type CallContract, macOf, Refusal, type Signature } from '#libs/contracts';
import { Log } from '#libs/runtime';
import { BridgeSettings } from './config.js';

/** Allows for two machines' clocks. A copied request is useless after that. */
const MAX_AGE_MS = 30_000;

/** Every central service can reach the bridge's subjects, but only `device-command` has its key. */
@Injectable()
export class Signatures {
  constructor(
    private readonly settings: BridgeSettings,
    private readonly log: Log,
  ) {}

  /** The refusal, unless the request is signed. */
  check<Request extends Message & { signature?: Signature }>(
    contract: CallContract<Request>,
    request: Request,
  ): Refusal | undefined {
    const fault = this.faultOf(contract, request);
    if (fault === undefined) return undefined;
    this.log.warn({ subject: contract.subject, fault }, 'Refused a request');
    return Refusal.invalid('bad_signature', `The request to the MQTT bridge ${fault}.`);
  }

  private faultOf<Request extends Message & { signature?: Signature }>(
    contract: CallContract<Request>,
    request: Request,
  ): string | undefined {
    if (!request.signature) return 'is not signed';
    const { mac, signedAtMs } = request.signature;
    const expected = macOf(this.settings.bridgeKey, contract, request, signedAtMs);
    if (mac.length !== expected.length || !timingSafeEqual(mac, expected)) {
      return 'is not signed with its BRIDGE_KEY';
    }
    const isFresh = Math.abs(Date.now() - signedAtMs) <= MAX_AGE_MS;
    return isFresh ? undefined : `was signed over ${MAX_AGE_MS} ms from the bridge's time`;
  }
}

import type { Message } from '@bufbuild/protobuf';
import { Injectable } from '@nestjs/common';
import { type CallContract, type Fields, macOf, type Refusal } from '#libs/contracts';
import { Bus, type CallOptions, Link } from '#libs/messaging';
import { DeviceCommandSettings } from '../config.js';

/** This service's bus. It signs each request that has a `signature`, as the bridge's do. */
@Injectable()
export class SigningBus extends Bus {
  constructor(
    link: Link,
    private readonly settings: DeviceCommandSettings,
  ) {
    super(link);
  }

  override call<Request extends Message, Response extends Message>(
    contract: CallContract<Request, Response>,
    request: Fields<NoInfer<Request>>,
    options?: CallOptions,
  ): Promise<Response | Refusal> {
    if (!('signature' in contract.request.field)) return super.call(contract, request, options);

    const signedAtMs = Date.now();
    const mac = macOf(this.settings.bridgeKey, contract, request, signedAtMs);
    return super.call(contract, { ...request, signature: { signedAtMs, mac } }, options);
  }
}

import type { Message } from '@bufbuild/protobuf';
import { Catch, type RpcExceptionFilter, UseFilters } from '@nestjs/common';
import { Ctx, EventPattern, MessagePattern, Payload } from '@nestjs/microservices';
import { type Observable, throwError } from 'rxjs';
import type {
  Answer,
  CallContract,
  Contract,
  EventContract,
  SignalContract,
} from '#libs/contracts';
import type { Transaction } from './database/transaction.js';
import type { StoreCaller } from './nats/store-subjects.js';

/** A decorated method as the transport calls it. */
export type Handler = (message: Message, context?: Transaction | StoreCaller) => Promise<unknown>;

/** Decorates only a method of the given type, so a wrong pairing does not compile. */
type Decorates<Method> = <Actual extends Method>(
  target: object,
  key: string,
  descriptor: TypedPropertyDescriptor<Actual>,
) => void;

type Eventually<T> = T | Promise<T>;

/**
 * The method runs in a transaction that has claimed the event's inbox row, so its writes happen
 * once. If it throws, they are rolled back and the event is tried again.
 */
export function OnEvent<M extends Message>(
  contract: EventContract<M>,
): Decorates<(event: M, tx: Transaction) => Eventually<void>> {
  return bind(contract);
}

export function OnCall<Request extends Message, Response extends Message>(
  contract: CallContract<Request, Response, 'call'>,
): Decorates<(request: Request) => Eventually<Answer<Response>>> {
  return bind(contract);
}

export function OnStoreCall<Request extends Message, Response extends Message>(
  contract: CallContract<Request, Response, 'store-call'>,
): Decorates<(request: Request, caller: StoreCaller) => Eventually<Answer<Response>>> {
  return bind(contract);
}

export function OnSignal<M extends Message>(
  contract: SignalContract<M>,
): Decorates<(signal: M) => Eventually<void>> {
  return bind(contract);
}

/** Nest's default filter would replace the error with "Internal server error". */
@Catch()
class KeepError implements RpcExceptionFilter<unknown> {
  catch(error: unknown): Observable<never> {
    return throwError(() => error);
  }
}

function bind(contract: Contract): Decorates<unknown> {
  const { kind, subject } = contract;
  const pattern = kind === 'event' || kind === 'signal' ? EventPattern : MessagePattern;

  return (target, key, descriptor) => {
    (pattern as typeof MessagePattern)(subject, { contract })(target, key, descriptor);
    UseFilters(new KeepError())(target, key, descriptor);
    Payload()(target, key, 0);
    if (kind === 'event' || kind === 'store-call') Ctx()(target, key, 1);
  };
}

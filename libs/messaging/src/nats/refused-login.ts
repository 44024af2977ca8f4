import { ErrorCode, NatsError } from 'nats';
import { InvalidSettings } from '#libs/runtime';

/** Throws if a failure to connect was the server's refusal, which waiting would not cure. */
export function blameCredentials(setting: string, cause: unknown): void {
  if (cause instanceof NatsError && cause.code === (ErrorCode.AuthorizationViolation as string)) {
    throw new InvalidSettings(`${setting} must name a user that NATS accepts`, { cause });
  }
}

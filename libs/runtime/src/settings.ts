import { applyDecorators } from '@nestjs/common';
import { Expose, plainToInstance, Type } from 'class-transformer';
import { IsIn, IsInt, IsUrl, Matches, Max, Min, validateSync } from 'class-validator';

export type Environment = Readonly<Record<string, string | undefined>>;

export class InvalidSettings extends Error {}

/**
 * Reads a settings class from the environment. A property's initial value is its default, and one
 * without a default is required unless it is marked `@IsOptional()`.
 */
export function loadSettings<S extends object>(type: new () => S, environment: Environment): S {
  // Compose and Kubernetes pass a variable that is not set as an empty one.
  const given = Object.fromEntries(Object.entries(environment).filter(([, value]) => value));
  const settings = plainToInstance(type, given, {
    excludeExtraneousValues: true,
    exposeDefaultValues: true,
  });
  const faults = validateSync(settings, { stopAtFirstError: true }).flatMap((fault) =>
    Object.values(fault.constraints ?? {}),
  );
  if (faults.length > 0) throw new InvalidSettings(faults.join('; '));
  return settings;
}

export function IntegerSetting(name: string, min: number, max: number): PropertyDecorator {
  const message = `${name} must be a whole number from ${min} to ${max}`;
  return applyDecorators(
    Expose({ name }),
    Type(() => Number),
    IsInt({ message }),
    Min(min, { message }),
    Max(max, { message }),
  );
}

/** The message never repeats the value, which may be a secret. */
export function TextSetting(name: string, pattern = /\S/, expected = 'set'): PropertyDecorator {
  return applyDecorators(
    Expose({ name }),
    Matches(pattern, { message: `${name} must be ${expected}` }),
  );
}

export function ChoiceSetting(name: string, choices: readonly string[]): PropertyDecorator {
  return applyDecorators(
    Expose({ name }),
    IsIn(choices, { message: `${name} must be one of ${choices.join(', ')}` }),
  );
}

export function UrlSetting(name: string, protocols: string[]): PropertyDecorator {
  const starts = protocols.map((protocol) => `${protocol}://`).join(' or ');
  return applyDecorators(
    Expose({ name }),
    IsUrl(
      { protocols, require_protocol: true, require_tld: false, allow_underscores: true },
      { message: `${name} must be a URL that starts with ${starts}` },
    ),
  );
}

export function KeySetting(name: string): PropertyDecorator {
  return TextSetting(name, /^[\da-f]{64}$/i, '32 random bytes in hex (openssl rand -hex 32)');
}

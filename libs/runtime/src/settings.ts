import { X509Certificate } from 'node:crypto';
import { accessSync, constants, existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { applyDecorators } from '@nestjs/common';
import { Expose, plainToInstance, Type } from 'class-transformer';
import { IsIn, IsInt, isURL, Matches, Max, Min, ValidateBy, validateSync } from 'class-validator';
import { authenticatorOf } from '#libs/nkeys';
import { messageOf } from './log.js';
import { isLoopback, looksRandom } from './production.js';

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

/** Refuses the value if `faultOf` returns a message. It is also given the other settings. */
export function Checked(
  faultOf: (value: string, settings: never) => string | undefined,
): PropertyDecorator {
  return ValidateBy({
    name: 'checked',
    validator: {
      validate: (value, args) => faultOf(String(value), args?.object as never) === undefined,
      defaultMessage: (args) => faultOf(String(args?.value), args?.object as never) ?? '',
    },
  });
}

/** A further rule that holds only with `NODE_ENV=production`. */
export function InProduction(
  rule: string,
  holds: (value: string, settings: never) => boolean,
): PropertyDecorator {
  return Checked((value, settings: { nodeEnv?: string }) =>
    settings.nodeEnv !== 'production' || holds(value, settings as never)
      ? undefined
      : `${rule}, since NODE_ENV is production`,
  );
}

export function UrlSetting(name: string, protocols: string[]): PropertyDecorator {
  return applyDecorators(
    Expose({ name }),
    Checked((url) => urlFault(name, protocols, url)),
  );
}

/** One URL, or several with commas between them. */
export function UrlListSetting(name: string, protocols: string[]): PropertyDecorator {
  return applyDecorators(
    Expose({ name }),
    Checked((list) =>
      urlsOf(list)
        .map((url) => urlFault(name, protocols, url))
        .find(Boolean),
    ),
  );
}

export function urlsOf(list: string): string[] {
  return list.split(',').map((url) => url.trim());
}

/** An address on the internet: WeChat's, or ours as others reach it. The sandbox's is neither. */
export function PublicUrlSetting(name: string, protocols = ['http', 'https']): PropertyDecorator {
  const secure = protocols.at(-1) ?? '';
  return applyDecorators(
    UrlSetting(name, protocols),
    InProduction(`${name} must start with ${secure}:// and not be on loopback`, (url) =>
      isPublicUrl(url, secure),
    ),
  );
}

export function isPublicUrl(url: string, protocol = 'https'): boolean {
  return url.toLowerCase().startsWith(`${protocol}://`) && !isLoopback(url);
}

export function KeySetting(name: string): PropertyDecorator {
  const expected = '32 random bytes in hex (openssl rand -hex 32)';
  return applyDecorators(
    TextSetting(name, /^[\da-f]{64}$/i, expected),
    InProduction(`${name} must be ${expected}, not a pattern`, (key) =>
      looksRandom(Buffer.from(key, 'hex')),
    ),
  );
}

export function CredsFileSetting(name: string): PropertyDecorator {
  return PathSetting(name, 'a NATS credentials file', (path) =>
    authenticatorOf(readFileSync(path)),
  );
}

export function CertificateFileSetting(name: string): PropertyDecorator {
  return PathSetting(
    name,
    'a file of PEM certificates',
    (path) => new X509Certificate(readFileSync(path, 'utf8')),
  );
}

/** A folder that the service makes if it is missing. */
export function FolderSetting(name: string): PropertyDecorator {
  return PathSetting(name, 'a folder that can be written to', (path) => {
    let nearest = resolve(path);
    while (!existsSync(nearest)) nearest = dirname(nearest);
    if (!statSync(nearest).isDirectory()) throw new Error(`${nearest} is a file`);
    accessSync(nearest, constants.W_OK);
  });
}

/** Of a failure only the code is told: the "path" may be a secret, pasted in place of its file. */
function PathSetting(
  name: string,
  expected: string,
  tryOut: (path: string) => unknown,
): PropertyDecorator {
  return applyDecorators(
    TextSetting(name),
    Checked((path) => {
      try {
        tryOut(path);
        return undefined;
      } catch (error) {
        const { code = messageOf(error) } = error as NodeJS.ErrnoException;
        return `${name} must be ${expected} (${code})`;
      }
    }),
  );
}

function urlFault(name: string, protocols: string[], url: string): string | undefined {
  const options = {
    protocols,
    require_protocol: true,
    require_tld: false,
    allow_underscores: true,
  };
  if (isURL(url, options)) return undefined;
  const starts = protocols.map((protocol) => `${protocol}://`).join(' or ');
  return `${name} must be a URL that starts with ${starts}`;
}

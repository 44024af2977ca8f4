import { type ValidationError, ValidationPipe, type ValidationPipeOptions } from '@nestjs/common';
import * as transformerPackage from 'class-transformer';
import * as validatorPackage from 'class-validator';
import { Problem } from './problem.js';

const MAX_FAULTS_NAMED = 10;

/** An unknown field is refused: ignoring `colour: true` would sell the wrong thing. */
export function validationPipe(options: ValidationPipeOptions = {}): ValidationPipe {
  return new ValidationPipe({
    // Nest would import them on demand, which in a bundle gives it only a default export.
    validatorPackage,
    transformerPackage,
    transform: true,
    whitelist: true,
    forbidNonWhitelisted: true,
    stopAtFirstError: true,
    exceptionFactory: (errors) => {
      const faults = errors.flatMap((error) => faultsOf(error, '')).slice(0, MAX_FAULTS_NAMED);
      return new Problem(400, 'invalid_request', `${faults.join('; ')}.`);
    },
    ...options,
  });
}

/** Validation takes names such as "constructor" for the language's own, and overlooks them. */
export function checkFieldName(name: string, parents: readonly string[] = []): void {
  if (name in Object.prototype) {
    const detail = `${[...parents, name].join('.')} is not a known field.`;
    throw new Problem(400, 'invalid_request', detail);
  }
}

function faultsOf(error: ValidationError, parent: string): string[] {
  const field = `${parent}${error.property}`;
  const own = Object.entries(error.constraints ?? {}).map(([rule, message]) => {
    if (rule === 'whitelistValidation') return `${field} is not a known field`;
    return error.value === undefined ? `${field} is required` : `${parent}${message}`;
  });
  return [...own, ...(error.children ?? []).flatMap((child) => faultsOf(child, `${field}.`))];
}

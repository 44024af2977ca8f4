// The `sandbox` container of docker-compose.yml: all that `npm start` runs beside the services.
import * as z from 'zod';
import { messageOf } from '#libs/runtime';
import { runSandbox } from './run-sandbox.js';
import { SandboxSettings } from './settings.js';

try {
  await runSandbox(SandboxSettings.parse(process.env));
} catch (error) {
  console.error(error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error));
  process.exitCode = 1;
}

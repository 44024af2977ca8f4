import * as z from 'zod';
import { describeIssues } from './problem.js';
import { startSandbox } from './start-sandbox.js';

const Settings = z.object({
  PORT: z.coerce.number().int().min(0).max(65_535).default(0),
  SANDBOX_DIR: z.string('must name the folder for its state').min(1),
});

try {
  const { PORT, SANDBOX_DIR } = Settings.parse(process.env);
  const sandbox = await startSandbox({ dir: SANDBOX_DIR, port: PORT });
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void sandbox.close());
  console.log(`The sandbox is listening on ${sandbox.url}`);
} catch (error) {
  const cause = error instanceof z.ZodError ? describeIssues(error) : String(error);
  console.error(`The sandbox cannot start. ${cause}`);
  process.exitCode = 1;
}

import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';

/** The folder that all spec files share. It is removed when the test run ends. */
export function runDir(): string {
  const root = process.env.SCANVEND_TEST_DIR;
  if (!root) throw new Error("SCANVEND_TEST_DIR is not set: Jest's global setup has not run");
  return root;
}

/** A new, empty folder within it. */
export function tempDir(prefix = 'temp'): string {
  return mkdtempSync(join(runDir(), `${prefix}-`));
}

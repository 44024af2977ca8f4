import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';

/** A new, empty folder. It is removed when the test run ends. */
export function tempDir(prefix = 'temp'): string {
  const root = process.env.SCANVEND_TEST_DIR;
  if (!root) throw new Error("SCANVEND_TEST_DIR is not set: Jest's global setup has not run");
  return mkdtempSync(join(root, `${prefix}-`));
}

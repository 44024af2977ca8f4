import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Not found from this file's own place, which is another in the source, in dist and in a bundle. */
export const PROJECT_ROOT = join(
  fileURLToPath(import.meta.resolve('#built/cli/src/main.js')),
  '../../../..',
);

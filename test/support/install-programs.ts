import { ensurePrograms } from '../../cli/src/system/ensure-programs.js';
import { TEST_REQUIREMENTS } from '../../cli/src/system/requirements.js';
import { ensureSeaweedfs } from './seaweedfs.js';

try {
  await ensurePrograms(console.error, { requirements: TEST_REQUIREMENTS });
  await ensureSeaweedfs(console.error);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}

import { ensurePrograms } from '../../cli/src/system/ensure-programs.js';
import { TEST_REQUIREMENTS } from '../../cli/src/system/requirements.js';

await ensurePrograms(console.error, { requirements: TEST_REQUIREMENTS }).catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});

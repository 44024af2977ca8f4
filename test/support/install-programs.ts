// Installs what the tests need. Given a tool's name, such as node24, it also prints its path.
import { ensurePrograms } from '../../cli/src/system/ensure-programs.js';
import { TEST_REQUIREMENTS } from '../../cli/src/system/requirements.js';
import { ensureTools, findTool, isTool } from './conda.js';

try {
  await ensurePrograms(console.error, { requirements: TEST_REQUIREMENTS });
  await ensureTools(console.error);
  for (const name of process.argv.slice(2)) {
    if (!isTool(name)) throw new Error(`The tests have no tool named ${name}`);
    console.log(findTool(name));
  }
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}

import { ensurePrograms } from '../../cli/src/system/ensure-programs.js';

await ensurePrograms(console.error).catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});

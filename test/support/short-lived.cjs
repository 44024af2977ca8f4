// Loaded by the programs that tests start. They live for seconds, too short for most optimised code
// to repay its compiling, so only what is twenty times hotter than usual gets it.
const { setFlagsFromString } = process.getBuiltinModule('node:v8');
const { isMainThread } = process.getBuiltinModule('node:worker_threads');

// Later versions have a cheaper compiler for this, and no such flag.
if (isMainThread && process.version.startsWith('v20.')) {
  setFlagsFromString('--interrupt-budget=1350000');
}

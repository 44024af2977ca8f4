// Builds what the package holds, for `npm pack` and for an install from git.
//
// Those have only the `prepare` script in common, and npm runs that after every `npm ci` too. So
// package.json loads this only if npm_package_resolved is set, as it is when npm makes a package.
import { join } from 'node:path';
import { run, say, watchForInterruption } from '../setup/run.js';

const BOOTSTRAP = join(import.meta.dirname, '..', 'bootstrap.js');

/**
 * npm 11 hands --global down to the install in its temporary clone. It then links to that clone,
 * deletes it and reports success, or with --install-links fills one folder from two processes.
 */
function refuseGlobalInClone() {
  const { _PACOTE_NO_PREPARE_: clonedFrom, npm_config_global, npm_config_location } = process.env;
  if (clonedFrom && (npm_config_global === 'true' || npm_config_location === 'global')) {
    throw new Error(
      'npm cannot install this globally from git. Run "npm pack URL", and install that tarball.',
    );
  }
}

watchForInterruption();
try {
  refuseGlobalInClone();
  await run(process.execPath, [BOOTSTRAP, 'platform', 'web'], {
    title: 'Building the package',
    showOutput: true,
  });
} catch (error) {
  say(error.message);
  process.exitCode = 1;
}

// Builds what the package holds, for `npm pack` and for an install from git.
//
// Those have only the `prepare` script in common, and npm runs that after every `npm ci` too. So
// package.json loads this only if npm_package_resolved is set, as it is when npm makes a package.
import { join } from 'node:path';
import { run, say, watchForInterruption } from '../setup/run.js';

const BOOTSTRAP = join(import.meta.dirname, '..', 'bootstrap.js');

/** With -g, npm links to its temporary clone, deletes that, and reports success. */
function refuseLinkToClone() {
  const { npm_package_resolved: resolved, _PACOTE_NO_PREPARE_: clonedFrom } = process.env;
  if (clonedFrom && resolved === 'null') {
    throw new Error('npm cannot install this globally from git unless you add --install-links');
  }
}

watchForInterruption();
try {
  refuseLinkToClone();
  await run(process.execPath, [BOOTSTRAP, 'platform', 'web'], {
    title: 'Building the package',
    showOutput: true,
  });
} catch (error) {
  say(error.message);
  process.exitCode = 1;
}

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { shellQuote } from '../../cli/src/servers/printer.js';
import { type Setup, Spooler } from '../../sandbox/src/windows/spooler.js';
import { built } from './built.js';
import { tempDir } from './temp.js';

/** Stand-ins for SumatraPDF and PowerShell, the settings that name them, and their spooler. */
export function fakeWindows(setup: Setup) {
  const dir = tempDir('windows');
  const spooler = new Spooler(dir);
  spooler.setUp(setup);

  const install = (program: string) => {
    const source = join(import.meta.dirname, `../../sandbox/src/windows/${program}.ts`);
    const words = [process.execPath, built(source), dir].map(shellQuote).join(' ');
    const file = join(dir, `${program} stand-in.exe`);
    writeFileSync(file, `#!/bin/sh\nexec ${words} "$@"\n`, { mode: 0o700 });
    return file;
  };
  return {
    spooler,
    environment: { POWERSHELL_PATH: install('powershell'), SUMATRA_PATH: install('sumatra') },
  };
}

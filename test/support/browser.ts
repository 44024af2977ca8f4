import { type Browser, chromium } from 'playwright-core';
import { findChromium } from '../../cli/src/system/programs.js';

/** The system's Chromium, headless. It can reach nothing but this computer. */
export function launchBrowser(): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('Chromium is not installed, or not on PATH');
  return chromium.launch({
    executablePath,
    args: [
      '--disable-gpu',
      // A test's page lives for seconds, too short for optimised code to repay its compiling.
      '--js-flags=--max-opt=1 --min-semi-space-size=32 --single-threaded-gc',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
    ],
  });
}

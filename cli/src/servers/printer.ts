import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { acceptsConnections, LOOPBACK } from '../processes/ports.js';
import type { Supervisor } from '../processes/supervisor.js';
import { PROJECT_ROOT } from '../project-root.js';
import { findProgram } from '../system/programs.js';
import { startPrivateBus } from './dbus.js';
import { type PrinterModel, writeModel } from './printer-model.js';
import { makePrivateDir } from './private-files.js';

const BUILT_ENGINE = join(PROJECT_ROOT, 'dist/sandbox/src/printer/engine.js');

export interface PrinterOptions {
  /** Lower-case letters, digits and hyphens. The child is named `printer-<name>`. */
  name: string;
  dir: string;
  port: number;
  /** The arguments that make `node` run the print engine. The default is the built one. */
  engineArgs?: string[];
  model: PrinterModel;
}

export interface Printer {
  uri: string;
  /** Its name at the supervisor. */
  childName: string;
  dir: string;
  /** Holds one file for each job that the printer took, and nothing else. */
  outputDir: string;
}

/** Starts CUPS's `ippeveprinter`, a real IPP printer whose paper is a folder. */
export async function startPrinter(
  supervisor: Supervisor,
  { name, dir, port, engineArgs = [BUILT_ENGINE], model }: PrinterOptions,
): Promise<Printer> {
  requireIpv6Loopback();
  const home = await makePrivateDir(dir);
  const outputDir = await makePrivateDir(join(home, 'output'));
  const spoolDir = await makePrivateDir(join(home, 'spool'));
  await makePrivateDir(join(home, 'tickets'));
  const attributes = await writeModel(home, model);

  const uri = `ipp://${LOOPBACK}:${port}/ipp/print`;

  // ippeveprinter takes a bare program, to which it passes only the job's file.
  const engine = join(home, 'engine');
  const words = [process.execPath, ...engineArgs, home, uri].map(shellQuote).join(' ');
  await writeFileAtomic(engine, `#!/bin/sh\nexec ${words} "$1"\n`, { mode: 0o700 });

  // On Linux it exits unless it can reach a system bus, even with nothing to announce there.
  const env: Record<string, string> =
    process.platform === 'linux'
      ? { DBUS_SYSTEM_BUS_ADDRESS: await startPrivateBus(supervisor, `dbus-${name}`, home) }
      : {};

  const childName = `printer-${name}`;
  await supervisor.start({
    name: childName,
    command: findProgram('ippeveprinter'),
    args: [
      ...['-n', 'localhost', '-p', String(port)], // Without -n it listens on every interface.
      ...['-r', 'off'], // No DNS-SD announcements.
      ...['-a', attributes, '-c', engine, '-d', spoolDir],
      ...['-K', home], // Where it keeps the certificate that it signs itself for ipps.
      `ScanVend ${name}`,
    ],
    cwd: home,
    env,
    ready: () => acceptsConnections(port),
  });
  return { uri, childName, dir: home, outputDir };
}

function requireIpv6Loopback(): void {
  const addresses = Object.values(networkInterfaces()).flat();
  if (addresses.some((entry) => entry?.address === '::1')) return;
  throw new Error(
    'ippeveprinter needs the IPv6 loopback address ::1, which is turned off here. Turn it on with ' +
      '`sysctl net.ipv6.conf.lo.disable_ipv6=0`, or give Docker that setting with --sysctl.',
  );
}

export function shellQuote(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

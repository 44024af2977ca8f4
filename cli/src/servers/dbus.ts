import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Supervisor } from '../processes/supervisor.js';
import { findProgram } from '../system/programs.js';
import { writePrivateFile } from './private-files.js';

/** Starts an empty D-Bus that only this user may join, and returns its address. Linux only. */
export async function startPrivateBus(
  supervisor: Supervisor,
  name: string,
  dir: string,
): Promise<string> {
  // An abstract socket, because a socket's path may be only about a hundred bytes long.
  const socketName = `scanvend-${randomUUID()}`;
  const address = `unix:abstract=${socketName}`;
  await writePrivateFile(
    join(dir, 'dbus.conf'),
    `<busconfig>
  <listen>${address}</listen>
  <auth>EXTERNAL</auth>
  <policy context="default">
    <allow send_destination="*"/>
    <allow receive_sender="*"/>
  </policy>
</busconfig>
`,
  );
  await supervisor.start({
    name,
    command: findProgram('dbus-daemon'),
    args: ['--config-file=dbus.conf', '--nofork', '--nopidfile', '--nosyslog'],
    cwd: dir,
    ready: () => readFileSync('/proc/net/unix', 'utf8').includes(`@${socketName}`),
  });
  return address;
}

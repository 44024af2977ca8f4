import { execa } from 'execa';
import { findCopies } from './programs.js';
import type { Requirement } from './requirements.js';

// Debian's packages start their service at once and at every boot. ScanVend runs its own copies,
// so policy-rc.d forbids the first while apt runs, and systemctl undoes the second.
const INSTALL_SCRIPT = `
units=$1; shift
policy=/usr/sbin/policy-rc.d
trap 'exit 1' INT TERM HUP
trap '[ -z "$ours" ] || rm -f $policy
      for unit in $units; do systemctl disable "$unit"; systemctl stop "$unit"; done >/dev/null 2>&1 || :' EXIT
ours=
if [ ! -e $policy ] && [ ! -L $policy ]; then
  ours=yes
  printf '#!/bin/sh\\nexit 101\\n' >$policy
  chmod 755 $policy
fi
DEBIAN_FRONTEND=noninteractive apt-get install --yes --quiet --no-install-recommends --no-remove \\
  -o DPkg::Lock::Timeout=300 "$@"
`;

/** Installs those of `missing` that this release has a package for. */
export async function installWithApt(
  missing: Requirement[],
  report: (message: string) => void,
): Promise<void> {
  const sudo = process.getuid?.() !== 0;
  if (sudo && findCopies('sudo').length === 0)
    throw new Error('apt needs root, and there is no sudo');
  const asRoot = async (command: string, ...args: string[]): Promise<unknown> =>
    sudo ? execa('sudo', [command, ...args]) : execa(command, args);

  report(`Updating apt's package lists${sudo ? ' (sudo may ask for your password)' : ''}`);
  if (sudo) await execa('sudo', ['true']);
  // One broken source fails the update, though the packages may still be had from the others.
  await asRoot('apt-get', 'update', '--quiet').catch(() => report('Some lists were not updated'));

  const packages: string[] = [];
  const units: string[] = [];
  for (const { title, apt, unit } of missing) {
    const found = await findPackage(apt);
    if (!found) report(`apt has no package for ${title} on this system`);
    else packages.push(found.name);
    // A service that was here before is someone else's.
    if (unit && found && !found.installed) units.push(unit);
  }
  if (packages.length === 0) return;

  report(`Installing with apt, without starting system services: ${packages.join(', ')}`);
  await asRoot('sh', '-ec', INSTALL_SCRIPT, 'sh', units.join(' '), ...packages);
}

async function findPackage(
  names: string[],
): Promise<{ name: string; installed: boolean } | undefined> {
  for (const name of names) {
    const { stdout } = await execa('apt-cache', ['policy', name], { env: { LC_ALL: 'C' } });
    if (/Candidate: \d/.test(stdout)) return { name, installed: /Installed: \d/.test(stdout) };
  }
  return undefined;
}

import { existsSync } from 'node:fs';
import { findCopies, findDynamicSecurityPlugin } from './programs.js';

export interface Requirement {
  title: string;
  isMet(): boolean;
  /** The packages that provide it, of which a release may have only one. */
  apt: string[];
  /** The system services that the apt package would start, with spaces between them. */
  unit?: string;
  brew: string;
}

const has = (program: string): boolean => findCopies(program).length > 0;

/** The programs that the local stack runs. */
export const REQUIREMENTS: Requirement[] = [
  {
    title: 'PostgreSQL',
    isMet: () => has('postgres'),
    apt: ['postgresql'],
    unit: 'postgresql',
    brew: 'postgresql@17',
  },
  {
    title: 'the NATS server',
    isMet: () => has('nats-server'),
    apt: ['nats-server'],
    unit: 'nats-server',
    brew: 'nats-server',
  },
  {
    title: 'Mosquitto 2 with its dynamic security plugin',
    isMet: () => findDynamicSecurityPlugin() !== undefined,
    apt: ['mosquitto'],
    unit: 'mosquitto',
    brew: 'mosquitto',
  },
  {
    title: "CUPS's ippeveprinter",
    isMet: () => has('ippeveprinter'),
    apt: ['cups-ipp-utils'],
    brew: 'cups',
  },
  {
    title: 'the D-Bus daemon',
    isMet: () => process.platform !== 'linux' || has('dbus-daemon'),
    apt: ['dbus-daemon', 'dbus'],
    brew: 'dbus',
  },
];

/** The tests also put a private CUPS server in front of a printer that has no PDF interpreter. */
export const TEST_REQUIREMENTS: Requirement[] = [
  ...REQUIREMENTS,
  {
    title: 'the CUPS server',
    isMet: () => has('cupsd'),
    apt: ['cups-daemon'],
    unit: 'cups.service cups.socket cups.path',
    brew: 'cups',
  },
  {
    title: "CUPS's raster filters",
    isMet: () => process.platform !== 'linux' || existsSync('/usr/lib/cups/filter/pdftoraster'),
    apt: ['cups-core-drivers'],
    brew: 'cups',
  },
  { title: "CUPS's lpadmin", isMet: () => has('lpadmin'), apt: ['cups-client'], brew: 'cups' },
];

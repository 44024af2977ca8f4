import { findCopies, findDynamicSecurityPlugin } from './programs.js';

export interface Requirement {
  title: string;
  isMet(): boolean;
  /** The packages that provide it, of which a release may have only one. */
  apt: string[];
  /** The system service that the apt package would start. */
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

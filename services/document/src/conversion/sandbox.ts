export type Sandbox = 'bubblewrap' | 'none';

export interface Confinement {
  readonly sandbox: Sandbox;
  readonly memoryBytes: number;
  readonly timeLimitMs: number;
  /** The only folder that the program can write to. */
  readonly dir: string;
  /** What it can read beyond the system's programs and fonts. */
  readonly reads: readonly string[];
}

const SYSTEM_PATHS = [
  '/usr',
  '/bin',
  '/lib',
  '/lib64',
  '/etc/alternatives',
  '/etc/fonts',
  '/etc/ld.so.cache',
  '/etc/libreoffice',
  '/var/cache/fontconfig',
  '/var/lib/libreoffice',
];

const MAX_FILE_BLOCKS = 2 ** 21;

/** From 24 on, Node sets this aside for compiled code. It stays untouched, but `-d` counts it. */
const NODE_RESERVE_BYTES = parseInt(process.versions.node) >= 24 ? 512 * 2 ** 20 : 0;

// `-d` and not `-v`, which would count the address space that Node only reserves. The processor
// time ends a program whose service was killed. A shell's blocks are 512 or 1,024 bytes.
const LIMIT_SCRIPT =
  'ulimit -c 0; ulimit -d "$1"; ulimit -t "$2"; ulimit -f "$3"; shift 3; exec "$@"';

/** The command line that runs another within limits and, under bubblewrap, with no network. */
export function confine(commandLine: readonly string[], confinement: Confinement): string[] {
  const { sandbox, memoryBytes, timeLimitMs, dir, reads } = confinement;
  const dataBytes = memoryBytes + (commandLine[0] === process.execPath ? NODE_RESERVE_BYTES : 0);
  const limits = [dataBytes / 1_024, (2 * timeLimitMs) / 1_000, MAX_FILE_BLOCKS].map(Math.ceil);
  const limited = ['/bin/sh', '-c', LIMIT_SCRIPT, 'sh', ...limits.map(String), ...commandLine];
  if (sandbox === 'none') return limited;

  return [
    'bwrap',
    ...['--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'],
    ...['--proc', '/proc', '--dev', '/dev', '--bind', dir, '/tmp'],
    ...[...SYSTEM_PATHS, ...reads].flatMap((path) => ['--ro-bind-try', path, path]),
    ...['--bind', dir, dir, '--chdir', dir, '--remount-ro', '/'],
    ...limited,
  ];
}

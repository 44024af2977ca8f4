import { execa, ExecaError } from 'execa';
import { installWithApt } from './apt.js';
import { findCopies } from './programs.js';
import { REQUIREMENTS } from './requirements.js';
import type { Requirement } from './requirements.js';

type Report = (message: string) => void;
type Installer = (missing: Requirement[], report: Report) => Promise<void>;

interface System {
  requirements: Requirement[];
  installer: Installer | undefined;
}

const CAUSE_LINES = 10;

/**
 * Installs the programs that are missing, telling `report` what it does, or throws a message that
 * lists them. sudo may ask for a password, so call this before drawing anything that animates.
 */
export async function ensurePrograms(report: Report, system: Partial<System> = {}): Promise<void> {
  const { requirements, installer } = {
    requirements: REQUIREMENTS,
    installer: findInstaller(),
    ...system,
  };
  const findMissing = (): Requirement[] => requirements.filter((one) => !one.isMet());
  if (findMissing().length === 0) return;

  let cause = 'They are installed automatically only with apt on Linux or Homebrew on macOS.';
  if (installer) {
    cause = await installer(findMissing(), report).then(
      () => 'The package manager does not provide them on this system.',
      (error: unknown) => `Installing them failed:\n${explain(error)}`,
    );
  }
  const missing = findMissing();
  if (missing.length === 0) return;

  const list = missing.map(
    ({ title, apt, brew }) =>
      `  ${title} (apt: ${apt.join(' or ')}${brew ? `; Homebrew: ${brew}` : ''})`,
  );
  const advice =
    "Install them from a package or their makers' own release, on PATH, and try again.";
  throw new Error(['ScanVend needs these programs:', ...list, cause, advice].join('\n'));
}

function findInstaller(): Installer | undefined {
  if (process.platform === 'linux') {
    return findCopies('apt-get').length > 0 ? installWithApt : undefined;
  }
  const [brew] = findCopies('brew');
  if (brew === undefined) return undefined;
  return async (missing, report) => {
    const formulae = [...new Set(missing.flatMap((requirement) => requirement.brew ?? []))];
    report(`Installing with Homebrew: ${formulae.join(', ')}`);
    await execa(brew, ['install', ...formulae], { stdin: 'ignore' });
  };
}

function explain(error: unknown): string {
  if (!(error instanceof ExecaError)) return String(error);
  const { stderr, shortMessage } = error as ExecaError<{ encoding: 'utf8' }>;
  return (stderr || shortMessage).split('\n').slice(-CAUSE_LINES).join('\n');
}

import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { findCopies } from '../../cli/src/system/programs.js';

interface Source {
  /** A package of conda-forge, with its version. */
  readonly spec: string;
  /** The program's file in that package, where it has another name. */
  readonly file?: string;
  readonly homebrew?: string;
}

/** The programs that tests need and Debian has no fitting package of. */
const TOOLS = {
  weed: { spec: 'seaweedfs=4.18', homebrew: 'seaweedfs' },
  kustomize: { spec: 'kustomize=5.8.1', homebrew: 'kustomize' },
  kubectl: { spec: 'kubernetes-client=1.34.3', homebrew: 'kubernetes-cli' },
  'kube-apiserver': { spec: 'kubernetes-server=1.34.3' },
  etcd: { spec: 'etcd=3.4.16', homebrew: 'etcd' },
  'docker-compose': { spec: 'docker-compose=5.5.1', homebrew: 'docker-compose' },
  node24: { spec: 'nodejs=24.16.0', file: 'node' },
  pwsh: { spec: 'powershell=7.6.6', homebrew: 'powershell' },
} satisfies Record<string, Source>;

export type Tool = keyof typeof TOOLS;

const CACHE_DIR = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'scanvend');

export function isTool(name: string): name is Tool {
  return Object.hasOwn(TOOLS, name);
}

/** The pinned copy or, where there is no micromamba to fetch that, one on PATH. */
export function findTool(tool: Tool): string {
  const file = existsSync(pinnedCopy(tool)) ? pinnedCopy(tool) : findCopies(tool)[0];
  if (file) return file;
  throw new Error(
    `This test needs ${tool} (${TOOLS[tool].spec}). Put it on PATH, ` +
      'or install micromamba and the tests will fetch it.',
  );
}

/** A tool that cannot be had fails the tests that need it, and lets the others run. */
export async function ensureTools(report: (message: string) => void): Promise<void> {
  const [micromamba] = findCopies('micromamba');
  const [brew] = process.platform === 'darwin' ? findCopies('brew') : [];

  for (const tool of Object.keys(TOOLS).filter(isTool)) {
    if (existsSync(pinnedCopy(tool))) continue;
    const { spec, homebrew }: Source = TOOLS[tool];
    try {
      if (micromamba) {
        report(`Installing ${spec} with micromamba in ${prefixOf(tool)}`);
        await installWith(micromamba, tool);
      } else if (brew && homebrew && findCopies(tool).length === 0) {
        report(`Installing with Homebrew: ${homebrew}`);
        await execa(brew, ['install', homebrew], { stdin: 'ignore' });
      }
    } catch (error) {
      report(`Installing ${tool} failed: ${String(error)}`);
    }
  }
}

function prefixOf(tool: Tool): string {
  return join(CACHE_DIR, 'conda', TOOLS[tool].spec.replace('=', '-'));
}

function pinnedCopy(tool: Tool): string {
  const { file = tool }: Source = TOOLS[tool];
  return join(prefixOf(tool), 'bin', file);
}

/** The folder is moved into place, so no other test run finds half of it. */
async function installWith(micromamba: string, tool: Tool): Promise<void> {
  const prefix = prefixOf(tool);
  mkdirSync(join(prefix, '..'), { recursive: true });
  const dir = mkdtempSync(`${prefix}-installing-`);
  try {
    const place = ['--prefix', join(dir, 'env'), '--relocate-prefix', prefix];
    const source = ['--override-channels', '-c', 'conda-forge', TOOLS[tool].spec];
    await execa(micromamba, ['create', '-y', '-q', ...place, ...source], { stdin: 'ignore' });
    if (!existsSync(prefix)) renameSync(join(dir, 'env'), prefix);
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

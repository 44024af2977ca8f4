import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { findTool } from '#test/conda';
import { tempDir } from '#test/temp';

export const ROOT = join(import.meta.dirname, '..', '..');
export const SANDBOX_FLAGS = ['--env-file', 'deploy/compose/sandbox.env'];

export interface Container {
  image: string;
  build?: { target: string };
  command?: string[] | null;
  environment?: Record<string, string>;
  healthcheck?: { test: string[] };
  networks: Record<string, unknown>;
  ports?: { host_ip: string; published: string; target: number }[];
  secrets?: { source: string; target: string }[];
  volumes?: { type: 'bind' | 'volume'; source: string; target: string }[];
  stop_grace_period?: string;
}

/** What `docker compose config` makes of the files, with every variable and env file resolved. */
export interface Project {
  name: string;
  services: Record<string, Container>;
  secrets: Record<string, { file: string }>;
  volumes: Record<string, { name: string }>;
}

/** A folder like a fresh clone, with no .env and no secrets. */
export function copyComposeFiles(): string {
  const dir = tempDir('compose');
  for (const path of ['docker-compose.yml', '.env.example', 'deploy/compose']) {
    cpSync(join(ROOT, path), join(dir, path), { recursive: true });
  }
  return dir;
}

export async function resolveProject(dir: string, flags: string[] = []): Promise<Project> {
  const args = [...flags, 'config', '--format', 'json'];
  const options = { cwd: dir, extendEnv: false, env: { HOME: dir } };
  const { stdout, stderr } = await execa(findTool('docker-compose'), args, options);
  if (stderr) throw new Error(`Compose warns: ${stderr}`);
  return JSON.parse(stdout) as Project;
}

/** The files that a container is given, as [the host's path, its own]. */
export function filesOf({ secrets }: Project, container: Container): [string, string][] {
  return [
    ...(container.secrets ?? []).map(({ source, target }): [string, string] => [
      secrets[source]!.file,
      target.startsWith('/') ? target : `/run/secrets/${target}`,
    ]),
    ...(container.volumes ?? [])
      .filter(({ type }) => type === 'bind')
      .map(({ source, target }): [string, string] => [source, target]),
  ];
}

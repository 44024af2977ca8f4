import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { execa } from 'execa';
import { stringify } from 'yaml';
import { selfSigned } from '#test/certificate';
import { findTool } from '#test/conda';
import { tempDir } from '#test/temp';
import { writeSecrets } from '../../../cli/src/deploy/write-secrets.js';
import { LOOPBACK } from '../../../cli/src/processes/ports.js';
import { Objects } from './objects.js';

export const ROOT = join(import.meta.dirname, '..', '..', '..');

/** Go's programs otherwise spend much of their short lives collecting garbage. */
export const THRIFTY = { GOGC: '800' };

/** A copy of the production overlay, with secrets of its own. */
export class Overlay {
  private constructor(readonly dir: string) {}

  static async create(): Promise<Overlay> {
    const copy = tempDir('kubernetes');
    // The checkout may hold a real deployment's secrets.
    const filter = (path: string) =>
      basename(dirname(path)) !== 'secrets' || basename(path) === 'kustomization.yaml';
    cpSync(join(ROOT, 'deploy', 'kubernetes'), copy, { recursive: true, filter });
    const overlay = new Overlay(join(copy, 'overlays', 'production'));
    await overlay.writeSecrets();
    return overlay;
  }

  writeSecrets(databaseUrl?: string): Promise<void> {
    return writeSecrets(join(this.dir, 'secrets'), { databaseUrl });
  }

  /** Changes a file as an operator would. */
  edit(from: string, to: string, file = 'kustomization.yaml'): void {
    const path = join(this.dir, file);
    const text = readFileSync(path, 'utf8');
    if (!text.includes(from)) throw new Error(`${file} does not contain ${from}`);
    writeFileSync(path, text.replaceAll(from, to));
  }

  addSettings(...settings: string[]): void {
    this.edit('literals:\n', `literals:\n${settings.map((line) => `      - ${line}\n`).join('')}`);
  }

  async useManagedServers(): Promise<void> {
    await this.writeSecrets('postgres://owner:password@10.1.0.5:5432/scanvend');
    this.edit('components/postgres ', 'components/external-postgres ');
    this.edit('components/seaweedfs ', 'components/external-s3 ');
    this.addSettings('POSTGRES_CIDR=10.1.0.0/24', 'S3_CIDR=10.2.0.0/24');
    this.addSettings('S3_ENDPOINT=https://s3.example.com', 'S3_BUCKET=files');
  }

  /** What Kustomize renders, and the two certificates that the operator adds. */
  async render(): Promise<Objects> {
    const { stdout, stderr } = await execa(findTool('kustomize'), ['build', this.dir], {
      env: THRIFTY,
    });
    expect(stderr).toBe('');
    const { cert, key } = await selfSigned('ScanVend test', LOOPBACK);
    const data = { 'tls.crt': btoa(cert), 'tls.key': btoa(key) };
    const certificates = ['ingress-tls', 'mqtt-tls'].map((name) =>
      stringify({ kind: 'Secret', metadata: { name, namespace: 'scanvend' }, data }),
    );
    return new Objects([stdout, ...certificates].join('\n---\n'));
  }
}

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CENTRAL_SERVICES } from '#libs/contracts';
import { freePort } from '#test/ports';
import { tempDir } from '#test/temp';
import { filesOf } from './compose-project.js';
import type { Project } from './compose-project.js';

const SPARE_PORTS = 80;
const ADDRESS = /(?<![\w.-])([a-z][a-z-]*|127\.0\.0\.1|0\.0\.0\.0):(\d{4})\b/g;
const MOUNTED_PATH = /(?<![\w/.])\/(run\/secrets|data|mosquitto|etc\/nats|usr\/local\/etc)\b/g;

/**
 * Lets a project's containers run as plain processes: each gets a folder for what it mounts, and a
 * free loopback port for each of its own. It refuses an address that a container could not reach.
 */
export class ComposeHost {
  readonly dir = tempDir('containers');
  private readonly ports = new Map<string, number>();

  private constructor(
    private readonly project: Project,
    private readonly spare: number[],
  ) {}

  static async prepare(project: Project): Promise<ComposeHost> {
    const spare = [];
    while (spare.length < SPARE_PORTS) spare.push(await freePort());
    const host = new ComposeHost(project, spare);

    for (const [name, container] of Object.entries(project.services)) {
      for (const { type, target } of container.volumes ?? []) {
        if (type === 'volume') mkdirSync(host.path(name, target), { recursive: true });
      }
      for (const [source, target] of filesOf(project, container)) {
        mkdirSync(dirname(host.path(name, target)), { recursive: true });
        const text = readFileSync(source, 'utf8');
        const isSecret = source.includes('/secrets/');
        writeFileSync(host.path(name, target), isSecret ? text : host.translate(name, text));
      }
    }
    return host;
  }

  path(name: string, path: string): string {
    return join(this.dir, name, path);
  }

  port(name: string, port: number | string): number {
    const key = `${name}:${port}`;
    if (!this.ports.has(key)) this.ports.set(key, this.spare.pop()!);
    return this.ports.get(key)!;
  }

  /** For what a program on this computer does not take as the image's does. */
  edit(name: string, path: string, change: (text: string) => string): void {
    writeFileSync(this.path(name, path), change(readFileSync(this.path(name, path), 'utf8')));
  }

  command(name: string): string[] {
    return this.project.services[name]!.command!.map((word) => this.translate(name, word));
  }

  environment(name: string): Record<string, string> {
    const given = Object.entries(this.project.services[name]!.environment ?? {});
    return Object.fromEntries(
      given.map(([key, value]) => {
        if (key.endsWith('PORT')) return [key, String(this.port(name, value))];
        if (value === '0.0.0.0') return [key, '127.0.0.1'];
        // The file is shared, and only one service reads each of these.
        const reader = { MQTT_URL: 'mqtt-bridge', S3_ENDPOINT: 'document' }[key];
        return [key, this.translate(reader ?? name, value)];
      }),
    );
  }

  /** The URL in its health check. */
  healthUrl(name: string): string {
    const test = this.project.services[name]!.healthcheck!.test.join(' ');
    const [, port, path] = /http:\/\/127\.0\.0\.1:(\d+)([\w/]+)/.exec(test)!;
    return `http://127.0.0.1:${this.port(name, port!)}${path}`;
  }

  private translate(name: string, text: string): string {
    // A loopback address in a service's settings is for others, who are in the sandbox's container.
    const self = CENTRAL_SERVICES.some((service) => service === name) ? 'sandbox' : name;
    return text
      .replaceAll(MOUNTED_PATH, (path) => this.path(name, path))
      .replaceAll(ADDRESS, (_address, host: string, port: string) => {
        const owner = /^\d/.test(host) ? self : this.reach(name, host);
        return `127.0.0.1:${this.port(owner, port)}`;
      });
  }

  private reach(from: string, to: string): string {
    const networksOf = (name: string) => Object.keys(this.project.services[name]?.networks ?? {});
    if (networksOf(from).some((network) => networksOf(to).includes(network))) return to;
    throw new Error(`${from} shares no network with ${to}`);
  }
}

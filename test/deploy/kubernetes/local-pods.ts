import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { execa } from 'execa';
import { freePort } from '#test/ports';
import { tempDir } from '#test/temp';
import { sendSignal } from '../../../cli/src/processes/family.js';
import { acceptsConnections, LOOPBACK } from '../../../cli/src/processes/ports.js';
import { Supervisor } from '../../../cli/src/processes/supervisor.js';
import { expand, type Labels, type Manifest, type Objects, type Pod, portOf } from './objects.js';

/** The image's working folder and its folder of programs. */
export interface Image {
  readonly cwd: string;
  readonly bin: string;
}

/** What this computer needs beyond other addresses, ports and mount paths. */
export interface Differences {
  readonly args?: string[];
  readonly env?: Labels;
  readonly editFile?: (text: string) => string;
}

type Probe = 'startupProbe' | 'livenessProbe' | 'readinessProbe';

/** Runs the manifests' pods as processes, each on free loopback ports and in a folder of its own. */
export class LocalPods {
  /** Files that a program makes outside its folder. */
  readonly strays: string[] = [];
  private readonly ports = new Map<string, number>();

  private constructor(
    readonly objects: Objects,
    readonly dir: string,
    readonly supervisor: Supervisor,
  ) {}

  static async open(objects: Objects): Promise<LocalPods> {
    const dir = tempDir('pods');
    const pods = new LocalPods(objects, dir, await Supervisor.open(dir));
    for (const { name, workload, container } of objects.pods) {
      for (let ordinal = 0; ordinal < (workload.spec.replicas ?? 1); ordinal++) {
        for (const { containerPort } of container.ports ?? []) {
          pods.ports.set(`${name}-${ordinal}:${containerPort}`, await freePort());
        }
      }
    }
    return pods;
  }

  async close(): Promise<void> {
    await this.supervisor.stop();
    for (const file of this.strays) rmSync(file, { force: true });
  }

  port(name: string, port: string | number, ordinal = 0): number {
    const number = typeof port === 'number' ? port : portOf(this.objects.pod(name), port);
    return this.ports.get(`${name}-${ordinal}:${number}`)!;
  }

  /** Starts the container's command, and waits for its startup probe. */
  async start(name: string, image: Image, differences: Differences = {}, ordinal = 0) {
    const pod = this.objects.pod(name);
    const { env, command } = this.prepare(pod, image, differences, ordinal);
    await this.supervisor.start({
      name: `${name}-${ordinal}`,
      // The pod gets none of this process's variables.
      command: 'env',
      args: ['-i', ...Object.entries(env).map((pair) => pair.join('=')), ...command],
      cwd: image.cwd,
      ready: () => this.passes(name, 'startupProbe', ordinal),
      readyTimeoutMs: 240_000,
      stopSignal: 'SIGKILL',
    });
  }

  /** Runs a command to its end in the pod: by default, the container's own. */
  run(name: string, image: Image, commandLine?: string[], input = '') {
    const { env, command } = this.prepare(this.objects.pod(name), image, {}, 0);
    const [program, ...args] = commandLine?.map((arg) => this.localise(arg, name)) ?? command;
    return execa(program!, args, { cwd: image.cwd, env, extendEnv: false, input });
  }

  async passes(name: string, probe: Probe, ordinal = 0): Promise<boolean> {
    const { httpGet, tcpSocket } = this.objects.pod(name).container[probe];
    const port = this.port(name, (httpGet ?? tcpSocket).port, ordinal);
    if (tcpSocket) return acceptsConnections(port).then(() => true);
    const response = await fetch(`http://${LOOPBACK}:${port}${httpGet.path}`);
    await response.body?.cancel();
    return response.ok;
  }

  /** Sends SIGTERM, and says how the process ended. */
  terminate(name: string): Promise<string> {
    return new Promise((resolve) => {
      const listener = (child: string, reason: string) => {
        if (child !== `${name}-0`) return;
        this.supervisor.off('died', listener);
        resolve(this.supervisor.stopChild(child).then(() => reason));
      };
      this.supervisor.on('died', listener);
      sendSignal(this.supervisor.pids()[`${name}-0`]!, 'SIGTERM');
    });
  }

  logOf(name: string): string {
    return readFileSync(this.supervisor.logFile(`${name}-0`), 'utf8');
  }

  /** Puts this computer's addresses, ports and folders in place of the pod's. */
  localise(text: string, name: string, ordinal = 0): string {
    const { container } = this.objects.pod(name);
    const mounts = container.volumeMounts.map(({ mountPath }: Manifest) => mountPath);
    const service = String.raw`(?<=//|@)(?:[a-z]+-(\d)\.)?([a-z-]+):(\d+)(?![\w@])`;
    const path = String.raw`(?<![\w/.-])(${mounts.join('|')})(?![\w-])`;
    return text
      .replaceAll('0.0.0.0', LOOPBACK)
      .replaceAll(new RegExp(`${service}|${path}|\\b\\d{4}\\b`, 'g'), (match, ...groups) => {
        const [member = 0, serviceName, servicePort, mount] = groups;
        if (mount) return join(this.dir, `${name}-${ordinal}`, mount);
        if (!serviceName) return String(this.port(name, Number(match), ordinal) ?? match);
        const { pod, port } = this.objects.behind(serviceName, Number(servicePort));
        return `${LOOPBACK}:${this.port(pod.name, port, Number(member))}`;
      });
  }

  private prepare(pod: Pod, image: Image, differences: Differences, ordinal: number) {
    const { args = [], editFile = (text) => text } = differences;
    const localise = (text: string) => this.localise(text, pod.name, ordinal);
    for (const { mountPath } of pod.container.volumeMounts) {
      mkdirSync(localise(mountPath), { recursive: true });
    }
    for (const [path, content] of Object.entries(this.objects.filesOf(pod))) {
      const text = path.endsWith('.conf') ? editFile(localise(content)) : content;
      writeFileSync(localise(path), text);
    }

    const variables = this.objects.environmentOf(pod, ordinal);
    const env: Labels = {
      PATH: [image.bin, dirname(process.execPath), process.env.PATH].join(delimiter),
      TMPDIR: localise('/tmp'),
      ...Object.fromEntries(Object.entries(variables).map(([key, text]) => [key, localise(text)])),
      ...differences.env,
    };
    const own = [...pod.container.command, ...(pod.container.args ?? [])];
    return { env, command: [...own.map((arg) => localise(expand(arg, variables))), ...args] };
  }
}

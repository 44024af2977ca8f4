import { parseAllDocuments } from 'yaml';

// The API server checks the objects' shape, so the tests do not describe it again.
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Manifest = any;

export type Labels = Record<string, string>;

export const NAME = 'app.kubernetes.io/name';

/** A workload's pod, which has one container. */
export interface Pod {
  readonly name: string;
  readonly labels: Labels;
  readonly workload: Manifest;
  readonly spec: Manifest;
  readonly container: Manifest;
}

export function selects({ matchLabels = {}, matchExpressions = [] }: Manifest, labels: Labels) {
  return (
    Object.entries(matchLabels).every(([key, value]) => labels[key] === value) &&
    matchExpressions.every(({ key, operator, values }: Manifest) => {
      if (operator !== 'In') throw new Error(`The tests do not know the operator ${operator}`);
      return values.includes(labels[key]);
    })
  );
}

/** Rendered manifests, with the references between them followed as a cluster would. */
export class Objects {
  readonly all: Manifest[];
  readonly pods: Pod[];

  constructor(yaml: string) {
    this.all = parseAllDocuments(yaml).map((document) => document.toJS());
    this.pods = this.ofKind('Deployment', 'StatefulSet', 'Job').map((workload) => {
      const { metadata, spec } = workload.spec.template;
      const { labels } = metadata;
      expect(spec.containers).toHaveLength(1);
      return { name: labels[NAME], labels, workload, spec, container: spec.containers[0] };
    });
  }

  ofKind(...kinds: string[]): Manifest[] {
    return this.all.filter(({ kind }) => kinds.includes(kind));
  }

  get(kind: string, name: string): Manifest {
    const found = this.ofKind(kind).find(({ metadata }) => metadata.name === name);
    if (!found) throw new Error(`There is no ${kind} named ${name}`);
    return found;
  }

  pod(name: string): Pod {
    const found = this.pods.find((pod) => pod.name === name);
    if (!found) throw new Error(`There is no pod named ${name}`);
    return found;
  }

  selected(selector: Manifest): Pod[] {
    return this.pods.filter(({ labels }) => selects(selector, labels));
  }

  /** The pod and the container's port behind a Service's port, which is a name or a number. */
  behind(serviceName: string, wanted: string | number): { pod: Pod; port: number } {
    const { selector, ports } = this.get('Service', serviceName).spec;
    const pods = this.selected({ matchLabels: selector });
    const entry = ports.find(({ name, port }: Manifest) => [name, port].includes(wanted));
    if (pods.length !== 1) throw new Error(`${serviceName} selects ${pods.length} kinds of pod`);
    if (!entry) throw new Error(`${serviceName} has no port ${wanted}`);
    return { pod: pods[0]!, port: portOf(pods[0]!, entry.targetPort) };
  }

  /** Where the ingress sends a request: the longest path wins, and a prefix is whole segments. */
  route(url: string): { pod: Pod; port: number } | undefined {
    const { hostname, pathname } = new URL(url);
    const [match] = this.get('Ingress', 'scanvend')
      .spec.rules.filter(({ host }: Manifest) => host === hostname)
      .flatMap(({ http }: Manifest) => http.paths)
      .filter(({ path, pathType }: Manifest) =>
        pathType === 'Exact'
          ? pathname === path
          : `${pathname}/`.startsWith(path.replace(/\/?$/, '/')),
      )
      .toSorted((one: Manifest, other: Manifest) => other.path.length - one.path.length);
    return match && this.behind(match.backend.service.name, match.backend.service.port.name);
  }

  /** The container's variables. A later one overrides an earlier one, and may refer to it. */
  environmentOf({ container, labels, name }: Pod, ordinal = 0): Record<string, string> {
    const fields: Labels = {
      'metadata.name': `${name}-${ordinal}`,
      [`metadata.labels['${NAME}']`]: labels[NAME]!,
    };
    const environment: Labels = {};
    for (const { configMapRef, secretRef } of container.envFrom ?? []) {
      Object.assign(environment, this.dataOf({ configMap: configMapRef, secret: secretRef }));
    }
    for (const { name, value, valueFrom } of container.env ?? []) {
      const text = valueFrom ? fields[valueFrom.fieldRef.fieldPath] : expand(value, environment);
      if (text === undefined) throw new Error(`${name} has no value`);
      environment[name] = text;
    }
    return environment;
  }

  /** The content of each file that is mounted into the container, by its path. */
  filesOf({ container, spec, workload }: Pod): Record<string, string> {
    const claims = workload.spec.volumeClaimTemplates?.map(({ metadata }: Manifest) => metadata);
    const volumes = [...spec.volumes, ...(claims ?? [])];
    return Object.fromEntries(
      container.volumeMounts.flatMap(({ name, mountPath }: Manifest) => {
        const volume = volumes.find((candidate) => candidate.name === name);
        if (!volume) throw new Error(`There is no volume named ${name}`);
        const { claimName } = volume.persistentVolumeClaim ?? {};
        if (claimName) this.get('PersistentVolumeClaim', claimName);
        return (volume.projected?.sources ?? [volume])
          .flatMap((source: Manifest) => Object.entries(this.dataOf(source)))
          .map(([file, content]: string[]) => [`${mountPath}/${file}`, content]);
      }),
    );
  }

  private dataOf({ configMap, secret }: Manifest): Labels {
    if (configMap) return this.get('ConfigMap', configMap.name).data;
    if (!secret) return {};
    const { data } = this.get('Secret', secret.secretName ?? secret.name);
    return Object.fromEntries(
      Object.entries<string>(data).map(([key, value]) => [
        key,
        Buffer.from(value, 'base64').toString(),
      ]),
    );
  }
}

export function portOf({ name, container }: Pod, portName: string): number {
  const found = container.ports?.find((port: Manifest) => port.name === portName);
  if (!found) throw new Error(`${name} has no port named ${portName}`);
  return found.containerPort;
}

/** Kubernetes would leave an unknown `$(NAME)` as it is, which is never what was meant. */
export function expand(text: string, environment: Labels): string {
  return text.replaceAll(/\$\((\w+)\)/g, (reference, name) => {
    if (environment[name] === undefined) throw new Error(`${reference} is not set`);
    return environment[name];
  });
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { CENTRAL_SERVICES, STATEFUL_SERVICES } from '#libs/contracts';
import { loadSettings, ServiceSettings } from '#libs/runtime';
import { type Manifest, type Objects, type Pod, portOf } from './objects.js';
import { Overlay, ROOT } from './overlay.js';

let overlay: Overlay;
let objects: Objects;

beforeAll(async () => {
  overlay = await Overlay.create();
  objects = await overlay.render();
});

const namesOf = (pods: Pod[]) => pods.map(({ name }) => name).toSorted();
const variablesOf = (name: string) => objects.environmentOf(objects.pod(name));
const readYaml = (file: string) => parse(readFileSync(join(ROOT, file), 'utf8'), { merge: true });

function replicasOf({ workload }: Pod): { min: number; max: number } {
  const { replicas } = workload.spec;
  const autoscaler = objects
    .ofKind('HorizontalPodAutoscaler')
    .find(({ spec }) => spec.scaleTargetRef.name === workload.metadata.name);
  if (!autoscaler) return { min: replicas, max: replicas };
  // Each apply would overrule the autoscaler.
  expect(replicas).toBeUndefined();
  return { min: autoscaler.spec.minReplicas, max: autoscaler.spec.maxReplicas };
}

function budgetsOf(pod: Pod): Manifest[] {
  return objects
    .ofKind('PodDisruptionBudget')
    .filter(({ spec }) => objects.selected(spec.selector).includes(pod));
}

describe('references', () => {
  it('puts everything into one namespace', () => {
    const elsewhere = objects.all.filter(({ metadata }) => metadata.namespace !== 'scanvend');
    expect(elsewhere).toMatchObject([{ kind: 'Namespace', metadata: { name: 'scanvend' } }]);
  });

  it('has each workload and budget select one kind of pod', () => {
    for (const { spec } of objects.ofKind('Deployment', 'StatefulSet', 'PodDisruptionBudget')) {
      expect(namesOf(objects.selected(spec.selector))).toHaveLength(1);
    }
  });

  it("leads each Service's port, and each probe, to a container's port", () => {
    for (const { metadata, spec } of objects.ofKind('Service')) {
      for (const { name } of spec.ports) {
        expect(objects.behind(metadata.name, name).port).toBeGreaterThan(1_024);
      }
    }
    for (const pod of objects.pods) {
      const { startupProbe, livenessProbe, readinessProbe } = pod.container;
      for (const probe of [startupProbe, livenessProbe, readinessProbe]) {
        const port = (probe?.httpGet ?? probe?.tcpSocket)?.port;
        if (port) portOf(pod, port);
      }
    }
  });

  it('has the Service of each StatefulSet, and the target of each autoscaler', () => {
    for (const { spec } of objects.ofKind('StatefulSet')) {
      const { selector } = objects.get('Service', spec.serviceName).spec;
      expect(selector).toEqual(spec.selector.matchLabels);
    }
    for (const { spec } of objects.ofKind('HorizontalPodAutoscaler')) {
      objects.get(spec.scaleTargetRef.kind, spec.scaleTargetRef.name);
    }
  });

  it('mounts every file that a setting names, and leaves no secret empty', () => {
    for (const pod of objects.pods) {
      const named = Object.entries(objects.environmentOf(pod))
        .filter(([name]) => name.endsWith('_FILE'))
        .map(([, path]) => path);
      expect(Object.keys(objects.filesOf(pod))).toEqual(expect.arrayContaining(named));
    }
    for (const { data } of objects.ofKind('Secret')) expect(Object.keys(data)).not.toEqual([]);
  });

  it('has a certificate for each host of the ingress', () => {
    const { tls, rules } = objects.get('Ingress', 'scanvend').spec;
    expect(tls).toEqual([
      { secretName: 'ingress-tls', hosts: rules.map(({ host }: Manifest) => host) },
    ]);
  });

  it.each(['postgres', 'nats', 'mosquitto', 'seaweedfs'])('pins %s as Compose does', (name) => {
    expect(objects.pod(name).container.image).toBe(
      readYaml('docker-compose.yml').services[name].image,
    );
  });

  it('has a scrape job that finds the metrics port of every service', () => {
    const [job] = readYaml('deploy/kubernetes/prometheus.yml').scrape_configs;
    const [key, value] = job.kubernetes_sd_configs[0].selectors[0].label.split('=');
    const { regex } = job.relabel_configs.find(({ action }: Manifest) => action === 'keep');
    const pods = objects.selected({ matchLabels: { [key]: value } });

    expect(namesOf(pods)).toEqual(CENTRAL_SERVICES.toSorted());
    for (const pod of pods) {
      expect(String(portOf(pod, regex))).toBe(variablesOf(pod.name).METRICS_PORT);
    }
  });
});

describe('availability', () => {
  it.each(CENTRAL_SERVICES)('keeps %s up through a rollout and a drain', (name) => {
    const pod = objects.pod(name);
    const { STOP_TIMEOUT_MS } = variablesOf(name);
    const environment = { NATS_URL: 'nats://nats', ...(STOP_TIMEOUT_MS && { STOP_TIMEOUT_MS }) };

    expect(replicasOf(pod).min).toBeGreaterThanOrEqual(2);
    expect(budgetsOf(pod)).toMatchObject([{ spec: { maxUnavailable: 1 } }]);
    expect(pod.workload.spec.strategy.rollingUpdate.maxUnavailable).toBe(0);
    expect(pod.container).toMatchObject({
      livenessProbe: { httpGet: { path: '/healthz' } },
      readinessProbe: { httpGet: { path: '/readyz' } },
    });
    expect(pod.spec.terminationGracePeriodSeconds * 1_000).toBeGreaterThan(
      loadSettings(ServiceSettings, environment).stopTimeoutMs,
    );
  });

  it.each(['gateway', 'payment', 'admin'])('has %s serve on while the ingress lets go', (name) => {
    expect(Number(variablesOf(name).STOP_DELAY_MS)).toBeGreaterThan(0);
  });

  it('has the services wait for a job of the same release', () => {
    for (const name of STATEFUL_SERVICES) {
      expect(variablesOf(name).DATABASE_MIGRATIONS).toBe('await');
    }
    const tags = [...CENTRAL_SERVICES, 'migrate', 'toolbox'].map(
      (name) => objects.pod(name).container.image.split(':')[1],
    );
    expect(new Set(tags)).toEqual(new Set([readYaml('package.json').version]));
  });

  it('keeps events on three machines, and on their disks before they are acknowledged', () => {
    const nats = objects.pod('nats');
    expect(replicasOf(nats).min).toBe(3);
    expect(budgetsOf(nats)).toMatchObject([{ spec: { maxUnavailable: 1 } }]);
    expect(nats.spec.affinity.podAntiAffinity).toHaveProperty(
      'requiredDuringSchedulingIgnoredDuringExecution.0.labelSelector',
      nats.workload.spec.selector,
    );
    expect(objects.filesOf(nats)['/etc/nats/nats.conf']).toMatch(/^ +sync_interval: always$/m);
    for (const name of CENTRAL_SERVICES) expect(variablesOf(name).NATS_STREAM_REPLICAS).toBe('3');
  });

  it("stays within PostgreSQL's connections in a rollout at full scale", () => {
    const pools = STATEFUL_SERVICES.map(
      (name) =>
        2 * replicasOf(objects.pod(name)).max * Number(variablesOf(name).DATABASE_POOL_SIZE),
    );
    const [, limit] = /max_connections=(\d+)/.exec(objects.pod('postgres').container.args)!;
    const forJobsAndPeople = 20;
    expect(pools.reduce((sum, pool) => sum + pool, forJobsAndPeople)).toBeLessThan(Number(limit));
  });

  it('gives every container its requests and a limit on memory', () => {
    const quantity = expect.any(String);
    for (const { container } of objects.pods) {
      expect(container.resources).toEqual({
        requests: { cpu: quantity, memory: quantity },
        limits: { memory: quantity },
      });
    }
  });
});

describe('secrets', () => {
  const holdersOf = (secret: string) =>
    namesOf(
      objects.pods.filter((pod) =>
        Object.values({ ...objects.environmentOf(pod), ...objects.filesOf(pod) }).some((text) =>
          text.includes(secret),
        ),
      ),
    );
  const read = (file: string) => readFileSync(join(overlay.dir, 'secrets', file), 'utf8').trim();

  it.each(CENTRAL_SERVICES)("gives %s's NATS credentials to it alone", (name) => {
    expect(holdersOf(read(`${name}.creds`))).toEqual([name]);
  });

  it.each(STATEFUL_SERVICES)("gives %s's database role to no other service", (name) => {
    const { username, password } = new URL(variablesOf(name).DATABASE_URL!);
    expect(username).toBe(`scanvend_${name.replaceAll('-', '_')}`);
    expect(holdersOf(password)).toEqual([name, 'migrate', 'toolbox'].toSorted());
  });

  it("keeps the superuser, the hub's system user and its root key from the rest", () => {
    const superuser = variablesOf('postgres').POSTGRES_PASSWORD!;
    expect(holdersOf(superuser)).toEqual(['migrate', 'postgres', 'toolbox']);
    expect(holdersOf(read('system.creds'))).toEqual(['print-dispatch']);
    expect(holdersOf(read('keys/operator.seed'))).toEqual([]);
    expect(replicasOf(objects.pod('toolbox')).max).toBe(0);
  });

  it('gives no pod a token for the Kubernetes API, or a root that it can write to', () => {
    for (const { spec, container } of objects.pods) {
      expect(spec.automountServiceAccountToken).toBe(false);
      expect(container.securityContext.readOnlyRootFilesystem).toBe(true);
    }
  });
});

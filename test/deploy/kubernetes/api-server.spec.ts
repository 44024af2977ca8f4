import { CENTRAL_SERVICES } from '#libs/contracts';
import { tempDir } from '#test/temp';
import { Supervisor } from '../../../cli/src/processes/supervisor.js';
import { type ApiServer, startApiServer } from './api-server.js';
import { type Manifest, NAME, type Objects, type Pod } from './objects.js';
import { Overlay } from './overlay.js';

const SLOW_MS = 240_000;
const SERVICES = '--selector=app.kubernetes.io/component=service';

let supervisor: Supervisor;
let api: ApiServer;
let overlay: Overlay;
let objects: Objects;

beforeAll(async () => {
  overlay = await Overlay.create();
  objects = await overlay.render();
  const dir = tempDir('api-server');
  supervisor = await Supervisor.open(dir);
  api = await startApiServer(supervisor, dir);
}, SLOW_MS);

afterAll(() => supervisor?.stop());

const apply = (...args: string[]) =>
  api.kubectl(['apply', '--validate=strict', '--kustomize', overlay.dir, ...args]);

async function succeed(...args: string[]): Promise<string> {
  const { stdout, stderr, exitCode } = await api.kubectl(args);
  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: '' });
  return stdout;
}

async function stored(...args: string[]): Promise<Manifest[]> {
  return JSON.parse(await succeed('get', '--output=json', ...args)).items;
}

/** Pod Security refuses only pods, so these are offered as a workload's controller would. */
function admit(pods: Pod[]) {
  const items = pods.map(({ name, labels, spec, workload }) => {
    const claims = (workload.spec.volumeClaimTemplates ?? []).map(({ metadata }: Manifest) => ({
      name: metadata.name,
      persistentVolumeClaim: { claimName: metadata.name },
    }));
    const volumes = [...spec.volumes, ...claims];
    return {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name, labels },
      spec: { ...spec, volumes },
    };
  });
  const list = { apiVersion: 'v1', kind: 'List', items };
  return api.kubectl(['create', '--dry-run=server', '--filename=-'], list);
}

// The tests follow one deployment through its life, in this order.

it(
  'takes the first apply, with one warning: for bubblewrap',
  async () => {
    const { exitCode, stdout, stderr } = await apply();

    expect(stderr).toMatch(/^Warning: would violate PodSecurity "restricted:latest".*procMount.*$/);
    expect(exitCode).toBe(0);
    // The operator makes the two certificates.
    expect(stdout.match(/ created$/gm)).toHaveLength(objects.all.length - 2);
    expect(await admit(objects.pods)).toMatchObject({ exitCode: 0 });
    // A field whose feature is off would be dropped in silence.
    expect(await stored('deployments', `--selector=${NAME}=document`)).toMatchObject([
      {
        spec: {
          template: {
            spec: {
              hostUsers: false,
              containers: [{ securityContext: { procMount: 'Unmasked' } }],
            },
          },
        },
      },
    ]);
  },
  SLOW_MS,
);

it(
  "upgrades once the last job is deleted, and keeps the servers and the autoscalers' counts",
  async () => {
    await succeed('scale', 'deployment/scanvend-order', '--replicas=4');
    await overlay.writeSecrets();
    overlay.edit('newTag: ', 'newTag: next-');

    expect(await apply(`--selector=${NAME}=migrate`)).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(/"migrate" is invalid.*field is immutable/s),
    });
    await succeed('delete', 'job', 'migrate', '--ignore-not-found');
    expect(await apply()).toMatchObject({ exitCode: 0 });

    const workloads = await stored('deployments,jobs');
    expect(workloads).toHaveLength(CENTRAL_SERVICES.length + 2);
    for (const { spec } of workloads)
      expect(spec.template.spec.containers[0].image).toMatch(':next-');
    expect(workloads.find(({ metadata }) => metadata.name === 'scanvend-order').spec.replicas).toBe(
      4,
    );
    expect((await stored('statefulsets')).map(({ metadata }) => metadata.generation)).toEqual([
      1, 1, 1, 1,
    ]);
  },
  SLOW_MS,
);

it('stops every service for a restore with one command, and nothing else', async () => {
  await succeed('scale', 'deployment/toolbox', '--replicas=1');
  await succeed('scale', 'deployment', SERVICES, '--replicas=0');

  const running = (await stored('deployments,statefulsets')).filter(({ spec }) => spec.replicas);
  expect(running.map(({ metadata }) => metadata.name)).toEqual([
    'toolbox',
    'mosquitto',
    'nats',
    'postgres',
    'seaweedfs',
  ]);
  // An autoscaler leaves a deployment at zero alone, unless its own minimum is zero.
  for (const { spec } of await stored('hpa')) expect(spec.minReplicas).toBeGreaterThan(0);
});

it(
  'enforces the restricted level without bubblewrap, here with managed servers',
  async () => {
    const unconfined = objects.pod('document');
    overlay.edit('- ../../components/bubblewrap', '');
    overlay.addSettings('CONVERT_SANDBOX=none');
    await overlay.useManagedServers();
    await succeed('delete', 'job', 'migrate');

    expect(await apply()).toMatchObject({ exitCode: 0, stderr: '' });
    const [document] = await stored('deployments', `--selector=${NAME}=document`);
    const others = objects.pods.filter((pod) => pod !== unconfined);
    const confined = { ...unconfined, spec: document.spec.template.spec };
    expect(await admit([...others, confined])).toMatchObject({ exitCode: 0, stderr: '' });
    expect(await admit([unconfined])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('is forbidden: violates PodSecurity "restricted:latest"'),
    });
  },
  SLOW_MS,
);

it.each([
  ['a misspelt field', { replica: 2 }, 'unknown field "spec.replica"'],
  ['a wrong value', { replicas: -1 }, 'spec.replicas: Invalid value'],
])('refuses a manifest with %s', async (_fault, change, message) => {
  const { workload } = objects.pod('gateway');
  const broken = { ...workload, spec: { ...workload.spec, ...change } };
  expect(await api.kubectl(['apply', '--validate=strict', '--filename=-'], broken)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining(message),
  });
});

import { BlockList } from 'node:net';
import { CENTRAL_SERVICES, STATEFUL_SERVICES } from '#libs/contracts';
import { type Labels, type Manifest, type Objects, selects } from './objects.js';
import { Overlay } from './overlay.js';

/** One of our pods, a pod of another namespace, or an address outside the cluster. */
interface Party {
  readonly name: string;
  readonly namespace?: string;
  readonly labels?: Labels;
  readonly address?: string;
}

const OUTSIDERS: Party[] = [
  ...['edge', 'watch', 'kube-system', 'default'].map((name) => ({ name, namespace: name })),
  { name: 'internet', address: '203.0.113.7' },
  { name: 'link-local', address: '169.254.1.1' },
  { name: 'managed-postgres', address: '10.1.0.5' },
  { name: 'managed-s3', address: '10.2.0.5' },
];
const OTHER_PORTS = [22, 53, 80, 443, 4318, 7422, 8888, 9333];
const DATABASE_CLIENTS = [...STATEFUL_SERVICES, 'migrate', 'toolbox'];

function isWithin(cidr: string, address: string): boolean {
  const [network, bits] = cidr.split('/');
  const list = new BlockList();
  list.addSubnet(network!, Number(bits));
  return list.check(address);
}

function isPeer({ ipBlock, namespaceSelector, podSelector }: Manifest, party: Party): boolean {
  const { address, namespace, labels = {} } = party;
  if (ipBlock) {
    const has = (cidr: string) => address !== undefined && isWithin(cidr, address);
    return has(ipBlock.cidr) && !ipBlock.except?.some(has);
  }
  if (namespace === undefined || !selects(podSelector ?? {}, labels)) return false;
  if (!namespaceSelector) return namespace === 'scanvend';
  return selects(namespaceSelector, { 'kubernetes.io/metadata.name': namespace });
}

/** Every TCP connection that the policies let through at both ends, as "from > to:port". */
function flowsOf(objects: Objects): string[] {
  const ours = objects.pods.map(({ name, labels }) => ({ name, labels, namespace: 'scanvend' }));
  const parties: Party[] = [...ours, ...OUTSIDERS];
  const listening = objects.pods.flatMap(({ container }) => container.ports ?? []);
  const ports = new Set([...OTHER_PORTS, 5432, ...listening.map((port) => port.containerPort)]);

  function allows(type: 'Ingress' | 'Egress', party: Party, other: Party, port: number): boolean {
    const policies = objects
      .ofKind('NetworkPolicy')
      .filter(({ spec }) => party.labels && selects(spec.podSelector, party.labels))
      .filter(({ spec }) => spec.policyTypes.includes(type));
    if (policies.length === 0) return true;
    return policies
      .flatMap(({ spec }) => spec[type.toLowerCase()] ?? [])
      .filter((rule) => (rule.from ?? rule.to)?.some((peer) => isPeer(peer, other)) ?? true)
      .some(({ ports = [{ port }] }) =>
        ports.some((entry) => entry.port === port && entry.protocol !== 'UDP'),
      );
  }

  return parties
    .flatMap((from) => parties.map((to) => ({ from, to })))
    .filter(({ from, to }) => from.labels ?? to.labels)
    .flatMap(({ from, to }) =>
      [...ports]
        .filter((port) => allows('Egress', from, to, port) && allows('Ingress', to, from, port))
        .map((port) => `${from.name} > ${to.name}:${port}`),
    )
    .toSorted();
}

const each = (sources: readonly string[], target: string) =>
  sources.map((source) => `${source} > ${target}`);

function neededAnywhere(objects: Objects): string[] {
  const namesOf = (parties: Party[]) => parties.map(({ name }) => name);
  return [
    ...each(namesOf(objects.pods), 'kube-system:53'),
    ...each([...CENTRAL_SERVICES, 'toolbox'], 'nats:4222'),
    'nats > nats:6222',
    'mqtt-bridge > mosquitto:1883',
    ...each(namesOf(OUTSIDERS), 'mosquitto:8883'),
    ...['gateway', 'payment', 'admin', 'nats'].map((name) => `edge > ${name}:8080`),
    ...each(['payment', 'admin'], 'internet:443'),
    ...CENTRAL_SERVICES.map((name) => `watch > ${name}:9464`),
    ...each(CENTRAL_SERVICES, 'watch:4318'),
  ];
}

let overlay: Overlay;
let objects: Objects;

beforeAll(async () => {
  overlay = await Overlay.create();
  overlay.edit('INGRESS_NAMESPACE=traefik', 'INGRESS_NAMESPACE=edge');
  overlay.edit('MONITORING_NAMESPACE=monitoring', 'MONITORING_NAMESPACE=watch');
  overlay.edit('api.example.com', 'sell.example.org');
  overlay.edit('console.example.com', 'staff.example.org');
  overlay.edit('INGRESS_CLASS=traefik', 'INGRESS_CLASS=other');
  objects = await overlay.render();
});

it('allows the needed connections and no other', () => {
  expect(flowsOf(objects)).toEqual(
    [
      ...neededAnywhere(objects),
      ...each(DATABASE_CLIENTS, 'postgres:5432'),
      ...each(['document', 'edge'], 'seaweedfs:8333'),
    ].toSorted(),
  );
});

it('does so with a managed PostgreSQL and S3 store too', async () => {
  await overlay.useManagedServers();
  const managed = await overlay.render();
  expect(flowsOf(managed)).toEqual(
    [
      ...neededAnywhere(managed),
      ...each(DATABASE_CLIENTS, 'managed-postgres:5432'),
      'document > managed-s3:443',
    ].toSorted(),
  );
  expect(managed.route('https://sell.example.org/scanvend')).toBeUndefined();
});

it("carries the operator's hosts to the ingress, and to the addresses that services give out", () => {
  const variablesOf = (name: string) => objects.environmentOf(objects.pod(name));
  const { GATEWAY_PUBLIC_URL, HUB_PUBLIC_URL } = variablesOf('print-dispatch');
  const { S3_PUBLIC_ENDPOINT, S3_BUCKET } = variablesOf('document');
  const urls = [
    `${GATEWAY_PUBLIC_URL}/v1/agent/enrol`,
    `${HUB_PUBLIC_URL}/leafnode`,
    `${variablesOf('payment').PUBLIC_URL}/v1/wechat-pay/notifications/1`,
    `${S3_PUBLIC_ENDPOINT}/${S3_BUCKET}`,
    'https://staff.example.org/console/',
  ];

  expect(urls.map((url) => objects.route(url)?.pod.name)).toEqual([
    'gateway',
    'nats',
    'payment',
    'seaweedfs',
    'admin',
  ]);
  expect(objects.get('Ingress', 'scanvend').spec).toMatchObject({
    ingressClassName: 'other',
    tls: [{ hosts: ['sell.example.org', 'staff.example.org'] }],
  });
  const exposed = objects.ofKind('Service').filter(({ spec }) => spec.type);
  expect(exposed).toMatchObject([{ spec: { type: 'LoadBalancer', ports: [{ name: 'mqtts' }] } }]);
});

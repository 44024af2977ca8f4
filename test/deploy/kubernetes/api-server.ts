import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { get } from 'node:https';
import { join } from 'node:path';
import { execa } from 'execa';
import { selfSigned } from '#test/certificate';
import { findTool } from '#test/conda';
import { freePort } from '#test/ports';
import { LOOPBACK } from '../../../cli/src/processes/ports.js';
import type { Supervisor } from '../../../cli/src/processes/supervisor.js';
import { THRIFTY } from './overlay.js';

export type ApiServer = Awaited<ReturnType<typeof startApiServer>>;

/** kube-apiserver and its etcd on loopback. With no controllers and no nodes, nothing is run. */
export async function startApiServer(supervisor: Supervisor, dir: string) {
  const [port, etcdPort, peerPort] = [await freePort(), await freePort(), await freePort()];
  const [etcd, peer] = [etcdPort, peerPort].map((number) => `http://${LOOPBACK}:${number}`);
  const server = `https://${LOOPBACK}:${port}`;
  const token = randomBytes(16).toString('hex');
  const { cert, key } = await selfSigned('kube-apiserver', LOOPBACK);
  const kubeconfig = {
    clusters: [{ name: 'test', cluster: { server, 'certificate-authority': 'tls.crt' } }],
    users: [{ name: 'test', user: { token } }],
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test', namespace: 'scanvend' } }],
    'current-context': 'test',
  };
  writeFileSync(join(dir, 'tls.crt'), cert);
  writeFileSync(join(dir, 'tls.key'), key);
  writeFileSync(join(dir, 'tokens.csv'), `${token},operator,1,system:masters\n`);
  writeFileSync(join(dir, 'kubeconfig'), JSON.stringify(kubeconfig));

  await supervisor.start({
    name: 'etcd',
    command: findTool('etcd'),
    args: [
      ...[`--listen-client-urls=${etcd}`, `--advertise-client-urls=${etcd}`],
      ...[`--listen-peer-urls=${peer}`, `--initial-advertise-peer-urls=${peer}`],
      `--initial-cluster=default=${peer}`,
    ],
    cwd: dir,
    ready: async () => (await fetch(`${etcd}/health`)).ok,
    stopSignal: 'SIGKILL',
  });
  await supervisor.start({
    name: 'kube-apiserver',
    command: findTool('kube-apiserver'),
    args: [
      ...[`--etcd-servers=${etcd}`, `--bind-address=${LOOPBACK}`, `--secure-port=${port}`],
      ...[`--advertise-address=${LOOPBACK}`, '--endpoint-reconciler-type=none'],
      ...['--tls-cert-file=tls.crt', '--tls-private-key-file=tls.key'],
      ...['--token-auth-file=tokens.csv', '--authorization-mode=RBAC'],
      ...['--service-account-key-file=tls.crt', '--service-account-signing-key-file=tls.key'],
      ...[`--service-account-issuer=${server}`, '--service-cluster-ip-range=10.96.0.0/24'],
      '--watch-cache=false',
      // A controller would make the account that this plugin looks for.
      '--disable-admission-plugins=ServiceAccount',
    ],
    cwd: dir,
    env: THRIFTY,
    ready: () =>
      new Promise((resolve, reject) => {
        get(`${server}/readyz`, { ca: cert }, (response) => {
          resolve(response.resume().statusCode === 200);
        }).on('error', reject);
      }),
    readyTimeoutMs: 180_000,
    stopSignal: 'SIGKILL',
  });

  // With none of the user's environment, kubectl knows of no other cluster.
  const env = { ...THRIFTY, HOME: dir, KUBECONFIG: join(dir, 'kubeconfig') };
  return {
    kubectl: (args: string[], input?: object) =>
      execa(findTool('kubectl'), args, {
        env,
        extendEnv: false,
        input: JSON.stringify(input) ?? '',
        reject: false,
      }),
  };
}

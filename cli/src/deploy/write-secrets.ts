import { randomBytes } from 'node:crypto';
import { CENTRAL_SERVICES, STATEFUL_SERVICES } from '#libs/contracts';
import { LOOPBACK } from '../processes/ports.js';
import { selfSigned } from '../servers/certificate.js';
import { firstSecurityFile } from '../servers/mosquitto-security.js';
import { authorisation, signWithSeeds } from '../servers/nats-accounts.js';
import { roleOf } from '../servers/postgres-roles.js';
import { ADMIN_VARIABLE, parseDatabaseUrl, variableOf } from './database-urls.js';
import { type Place, SecretsFolder } from './secrets-folder.js';

const SEALING_SERVICES = ['admin', 'device-command', 'document', 'payment', 'print-dispatch'];
const BUCKET = 'scanvend';

const newKey = (): string => randomBytes(32).toString('hex');
/** It starts with a letter, since NATS reads a variable that starts with a digit as a number. */
const newPassword = (): string => `p${randomBytes(24).toString('hex')}`;

export interface SecretsOptions {
  readonly databaseUrl?: string;
  readonly existing?: boolean;
}

/** Adds the secrets that `dir` lacks, and writes anew what is derived from them. */
export async function writeSecrets(
  dir: string,
  { databaseUrl, existing }: SecretsOptions = {},
): Promise<void> {
  const ownDatabase =
    databaseUrl === undefined ? undefined : parseDatabaseUrl('--database-url', databaseUrl);
  await SecretsFolder.edit(dir, async (folder) => {
    if (existing && folder.read('nats-auth.conf') === undefined) {
      throw new Error(
        `${dir} has no secrets, and new ones would lock the running services out. Copy the deployment's there.`,
      );
    }
    await addNats(folder);
    addDatabase(folder, ownDatabase);
    addServiceKeys(folder);
    addBroker(folder);
    addFileStore(folder);
    await addCertificate(folder);
  });
}

async function addNats(folder: SecretsFolder): Promise<void> {
  const signingSeed: Place = ['print-dispatch.env', 'NATS_OPERATOR_SIGNING_SEED'];
  const centreAccount: Place = ['print-dispatch.env', 'NATS_CENTRE_ACCOUNT'];
  const isInUse = Boolean(folder.read('nats-auth.conf') ?? folder.setting(signingSeed));

  const accounts = await signWithSeeds((name, make) => {
    const file = `keys/${name}`;
    const kept = folder.read(file)?.trim();
    if (kept !== undefined) return kept;
    if (isInUse && !name.endsWith('-user.seed')) {
      throw new Error(
        `${file} is missing from ${folder.dir}. Put it back: the hub trusts that key.`,
      );
    }
    const seed = make();
    folder.write(file, seed);
    return seed;
  });
  for (const [place, value] of [
    [signingSeed, accounts.operatorSigningSeed],
    [centreAccount, accounts.centre.publicKey],
  ] as const) {
    if (folder.keepSetting([place], () => value) !== value) {
      throw new Error(`${place[1]} in ${place[0]} is not from the seeds in ${folder.dir}/keys.`);
    }
  }

  writeSigned(folder, 'nats-auth.conf', authorisation(accounts));
  writeSigned(folder, 'system.creds', Buffer.from(accounts.system.creds).toString());
  for (const user of [...CENTRAL_SERVICES, 'cli'] as const) {
    writeSigned(folder, `${user}.creds`, Buffer.from(await accounts.credsOf(user)).toString());
  }
  folder.keepSetting([['nats.env', 'NATS_ROUTE_PASSWORD']], newPassword);
}

/** A JWT differs at each signing, and a changed file would restart its reader for nothing. */
function writeSigned(folder: SecretsFolder, file: string, content: string): void {
  const claimsIn = (text = ''): string =>
    text.replaceAll(/eyJ[\w-]+\.([\w-]+)\.[\w-]{86}/g, (_jwt, claims: string) =>
      Buffer.from(claims, 'base64url')
        .toString()
        .replaceAll(/"iat":\d+|"jti":"[^"]*"/g, ''),
    );
  if (claimsIn(folder.read(file)) !== claimsIn(content)) folder.write(file, content);
}

function addDatabase(folder: SecretsFolder, ownDatabase?: URL): void {
  const adminPlace: Place = ['migrate.env', ADMIN_VARIABLE];
  const held = folder.setting(adminPlace);
  const heldUrl = held ? parseDatabaseUrl(`${ADMIN_VARIABLE} in migrate.env`, held) : undefined;
  const keep = (name: string, make: () => string): string =>
    encodeURIComponent(folder.keepSetting([['postgres.env', name]], make));

  const user = keep('POSTGRES_USER', () => 'scanvend');
  const password = keep('POSTGRES_PASSWORD', () =>
    heldUrl?.host === 'postgres:5432' ? decodeURIComponent(heldUrl.password) : newPassword(),
  );
  const database = keep('POSTGRES_DB', () => 'scanvend');
  const admin =
    ownDatabase ?? heldUrl ?? new URL(`postgres://${user}:${password}@postgres:5432/${database}`);
  folder.putSetting(adminPlace, asPlainText(admin));

  for (const service of STATEFUL_SERVICES) {
    const places: Place[] = [
      [`${service}.env`, 'DATABASE_URL'],
      ['migrate.env', variableOf(service)],
    ];
    const urlWith = (rolePassword: string): string => {
      const login = { username: roleOf(service), password: rolePassword };
      return asPlainText(Object.assign(new URL(admin), login));
    };
    const kept = folder.keepSetting(places, () => urlWith(newPassword()));
    if (!ownDatabase) continue;

    const moved = urlWith(parseDatabaseUrl(`DATABASE_URL in ${service}.env`, kept).password);
    for (const place of places) folder.putSetting(place, moved);
  }
}

/** Compose would take a dollar sign for a variable. */
function asPlainText(url: URL): string {
  return url.href.replaceAll('$', '%24').replaceAll("'", '%27');
}

function addServiceKeys(folder: SecretsFolder): void {
  for (const service of SEALING_SERVICES) {
    folder.keepSetting([[`${service}.env`, 'SECRETS_KEY']], newKey);
  }
  folder.keepSetting([['gateway.env', 'SESSION_KEY']], newKey);
  const sharers = ['device-command.env', 'mqtt-bridge.env'];
  folder.keepSetting(
    sharers.map((file) => [file, 'BRIDGE_KEY']),
    newKey,
  );
}

function addBroker(folder: SecretsFolder): void {
  const username = folder.keepSetting([['mqtt-bridge.env', 'MQTT_USERNAME']], () => 'bridge');
  const password = folder.keepSetting([['mqtt-bridge.env', 'MQTT_PASSWORD']], newPassword);
  folder.write('dynamic-security.json', firstSecurityFile(username, password));
}

function addFileStore(folder: SecretsFolder): void {
  const accessKey = folder.keepSetting([['document.env', 'S3_ACCESS_KEY']], () => 'document');
  const secretKey = folder.keepSetting([['document.env', 'S3_SECRET_KEY']], newPassword);
  const identity = {
    name: 'document',
    credentials: [{ accessKey, secretKey }],
    // It makes the bucket on first use, which takes Admin.
    actions: ['Admin', 'Read', 'Write', 'List'].map((action) => `${action}:${BUCKET}`),
  };
  folder.write('s3.json', JSON.stringify({ identities: [identity] }));
}

/** Enough to try Compose on one computer. In production its owner replaces both files. */
async function addCertificate(folder: SecretsFolder): Promise<void> {
  if ((folder.read('tls.crt') ?? folder.read('tls.key')) !== undefined) return;
  const { cert, key } = await selfSigned('ScanVend on localhost', LOOPBACK, ['localhost']);
  folder.write('tls.key', key);
  folder.write('tls.crt', cert);
}

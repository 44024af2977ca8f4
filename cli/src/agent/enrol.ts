import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import * as z from 'zod';
import { CallFailed } from '#libs/messaging';
import type { Environment } from '#libs/runtime';
import { whileHolding } from '../../../services/edge-agent/src/agent-folder.js';
import { CENTRE_URL } from '../../../services/edge-agent/src/config.js';
import { Identity } from '../../../services/edge-agent/src/identity.js';
import { CentreProblem, postJson } from '../../../services/edge-agent/src/link/post-json.js';
import { keepSecret, makePrivateDir, writePrivateFile } from '../servers/private-files.js';
import { configureAgent, settingsIn } from './agent-environment.js';
import { credsFileOf, HUB_CA_NAME, isEnrolled, seedFileOf } from './agent-files.js';
import { withPrinter } from './edit-printers.js';
import { readSettingsFile, type SettingsFile, writeSettingsFile } from './settings-file.js';

const TIMEOUT_MS = 30_000;
/** Statuses whose problem documents say all that there is to say. */
const REFUSALS = new Set<number | undefined>([400, 401, 403, 409, 429]);
/** Stands in while the other settings are checked, since only the reply tells the real one. */
const UNKNOWN_HUB = 'wss://hub.invalid';

const ENROLLED = z.object({
  agentId: z.string(),
  name: z.string(),
  storeId: z.string(),
  userJwt: z.string(),
  hubUrl: z.url({ protocol: /^wss$/ }),
  hubCa: z.string().optional(),
});

export type Enrolled = z.infer<typeof ENROLLED>;

export interface EnrolOptions {
  readonly url: string;
  readonly code: string;
  readonly dir: string;
  readonly printers: readonly (readonly [name: string, address: string])[];
}

/** Trades a one-time code for a folder that an agent can run in. Repeatable until it succeeds. */
export async function enrol(options: EnrolOptions, shell: Environment): Promise<Enrolled> {
  const { url, dir } = options;
  refuseEnrolled(dir);
  if (!CENTRE_URL.test(url) || !URL.canParse(url)) {
    throw new Error(
      "The URL must be the platform's, such as https://print.example.com. " +
        'http:// is taken only for this computer.',
    );
  }
  const file = await checkedSettings(options, shell);

  return whileHolding(await makePrivateDir(dir), async () => {
    refuseEnrolled(dir);
    // Stored first: once the code is spent, only these keys can ask for the reply again.
    const identity = new Identity(await keepSecret(seedFileOf(dir), () => new Identity().seed));
    const enrolled = await spendCode(options, identity);

    const { hubUrl, hubCa, userJwt } = enrolled;
    if (hubCa) await writePrivateFile(join(dir, HUB_CA_NAME), hubCa);
    const hub = { HUB_URL: hubUrl, ...(hubCa && { HUB_CA_FILE: HUB_CA_NAME }) };
    await writeSettingsFile(dir, { ...file, others: { ...file.others, ...hub } });
    await writePrivateFile(credsFileOf(dir), identity.credentials(userJwt));
    await rm(seedFileOf(dir));
    return enrolled;
  });
}

function refuseEnrolled(dir: string): void {
  if (!isEnrolled(dir)) return;
  throw new Error(
    `An agent is already enrolled in ${dir}. Start it with "scanvend agent run", ` +
      'or give a new one another folder with --dir.',
  );
}

async function checkedSettings(
  { url, dir, printers }: EnrolOptions,
  shell: Environment,
): Promise<SettingsFile> {
  const found = await readSettingsFile(dir);
  // Where the programs are is kept, since a scheduled task will not have this shell's variables.
  const programs = Object.entries(settingsIn(shell)).filter(([name]) => name.endsWith('_PATH'));
  const others = {
    ...found.others,
    ...Object.fromEntries(programs),
    CENTRE_URL: url,
    HUB_URL: UNKNOWN_HUB,
  };
  const file = printers.reduce<SettingsFile>(
    (soFar, [name, address]) => withPrinter(soFar, name, address),
    { ...found, others },
  );

  const { natsServerPath } = (await configureAgent(dir, file, shell)).settings;
  const { stdout } = await execa(natsServerPath, ['--version'], { reject: false });
  if (!/^nats-server/.test(stdout)) {
    throw new Error(
      `${natsServerPath} does not run as nats-server, which the agent needs. ` +
        'Install it on PATH, or set NATS_SERVER_PATH. The code has not been used.',
    );
  }
  return file;
}

async function spendCode({ url, code }: EnrolOptions, identity: Identity): Promise<Enrolled> {
  try {
    return await postJson({
      centreUrl: url,
      route: 'enrol',
      body: { code, ...identity.publicKeys },
      reply: ENROLLED,
      timeoutMs: TIMEOUT_MS,
    });
  } catch (cause) {
    if (!(cause instanceof CallFailed)) throw cause;
    if (cause instanceof CentreProblem && REFUSALS.has(cause.status)) throw cause;
    throw new Error(
      `${cause.message}\nCheck the URL and the network. The same code can be tried again in this folder.`,
      { cause },
    );
  }
}

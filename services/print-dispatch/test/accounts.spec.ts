import { randomUUID } from 'node:crypto';
import { cp, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { decode } from '@nats-io/jwt';
import { Enrolment, PrintAgent } from '#libs/contracts';
import { AccountResolver } from '#libs/messaging';
import { enrolAgent, Identity } from '#test/enrolment';
import { eventually } from '#test/eventually';
import { expectProblem } from '#test/problem';
import { TestBed } from '#test/service';
import { startGateway, startLeaf } from '#test/store-links';
import { tempDir } from '#test/temp';
import { ACCOUNT_BATCH } from '../src/agents/restore-accounts.js';
import { RevokeAgent } from '../src/agents/revoke-agent.js';
import { AccountSigner } from '../src/agents/store-account.js';
import { startDispatch } from './fixtures.js';

/** So that only a start, a reconnect or a failure can have caused a check. */
const SELDOM = { ACCOUNT_CHECK_MS: '3600000' };
const { push } = AccountResolver.prototype;

let bed;
let dispatch;
let bystander;
const leaves = [];

beforeAll(async () => {
  bed = await TestBed.create();
  dispatch = await startDispatch(bed, SELDOM);
  bystander = await openStore();
});
afterEach(async () => {
  jest.restoreAllMocks();
  await Promise.all(leaves.splice(1).map((leaf) => leaf.stop()));
});
afterAll(async () => {
  await leaves[0]?.stop();
  await bed.close();
});

async function openStore() {
  const agent = await enrolAgent(bed.bus, 'tenant', 'store');
  const leaf = await startLeaf(bed.hub, agent.credentials);
  leaves.push(leaf);
  return { ...agent, leaf };
}

const revoke = ({ agentId }) => bed.bus.demand(Enrolment.revokeAgent, { agentId });
const onHub = (work) => AccountResolver.use(bed.hub, work);
const claimsOf = async ({ accountKey }) =>
  decode((await onHub((hub) => hub.lookUp(accountKey)))[0]);
const fileOf = ({ accountKey }) => join(bed.hub.accountsDir, `${accountKey}.jwt`);

async function expectRevokedOnHub(agent) {
  expect((await claimsOf(agent)).nats.revocations).toEqual({ '*': expect.any(Number) });
}

/** Its leaf node dials again and is turned away. Were it let in, Probe would answer it. */
async function expectLockedOut({ leaf }) {
  const refusals = async () => (await leaf.readLog()).split('Authorization Violation').length;
  const before = await refusals();
  await eventually(async () => expect(await refusals()).toBeGreaterThan(before));
  await expect(leaf.probe()).rejects.toThrow('failed');
}

async function restartHub(meanwhile) {
  await bed.hub.pause();
  await meanwhile();
  await bed.hub.resume();
  await eventually(bystander.leaf.probe);
  await eventually(() => bed.link.connection.flush());
}

describe('revoking an agent', () => {
  it('cuts both its links for good, and no other', async () => {
    const store = await openStore();
    const https = (await startGateway(bed))(store.identity.token);
    const peek = `store.${store.accountKey}.${PrintAgent.peekJob.subject}`;
    const peeks = bed.link.connection.subscribe(peek);
    await bed.link.connection.flush();
    const poll = https.post('wait', { queueName: 'front', waitSeconds: 25 });
    await eventually(() => expect(peeks.getReceived()).toBe(1));

    expect(await revoke(store)).toMatchObject({ revoked: true });

    await expectProblem(poll, 403, 'agent_revoked');
    await expectProblem(https.post('calls/Probe', {}), 403, 'agent_revoked');
    await expectLockedOut(store);
    await bystander.leaf.probe();
  });

  it('holds against an account and a user that a fast clock has signed', async () => {
    const anHourAhead = async (sign) => {
      const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 3_600_000);
      return sign().finally(() => clock.mockRestore());
    };
    const agent = await anHourAhead(() => enrolAgent(bed.bus, 'tenant', 'store'));
    const leaf = await startLeaf(bed.hub, agent.credentials);
    leaves.push(leaf);
    expect((await claimsOf(agent)).iat).toBeGreaterThan(Date.now() / 1_000 + 3_000);

    await revoke(agent);

    await expectRevokedOnHub(agent);
    await expectLockedOut({ leaf });
  });

  it('holds against an enrolment whose push lands after it', async () => {
    const place = { agentId: randomUUID(), tenantId: 'tenant', storeId: 'store', name: 'late' };
    const { code } = await bed.bus.demand(Enrolment.inviteAgent, place);
    let accountKey;
    jest.spyOn(AccountResolver.prototype, 'push').mockImplementationOnce(async function (stale) {
      accountKey = decode(stale).sub;
      await revoke(place);
      return push.call(this, stale);
    });

    const request = { code, ...new Identity().publicKeys };
    const answer = await bed.bus.call(Enrolment.enrolAgent, request, { timeoutMs: 20_000 });

    expect(answer).toMatchObject({ code: 'agent_revoked' });
    await expectRevokedOnHub({ accountKey });
  });

  it('succeeds when the push fails, and the push is made again', async () => {
    const store = await openStore();
    const refused = new Error('The hub refused: its disk is full');
    const pushes = jest.spyOn(AccountResolver.prototype, 'push');
    pushes.mockRejectedValueOnce(refused).mockRejectedValueOnce(refused);

    expect(await revoke(store)).toMatchObject({ revoked: true });

    await expectLockedOut(store);
  });

  it('succeeds while the hub is down, and reaches the hub when it is back', async () => {
    const store = await openStore();

    await restartHub(async () => {
      const request = { agentId: store.agentId };
      expect(await dispatch.app.get(RevokeAgent).handle(request)).toEqual({ revoked: true });
    });

    await eventually(() => expectRevokedOnHub(store));
    await expectLockedOut(store);
  });
});

describe("the hub's accounts", () => {
  it('come back when it has lost them: a store returns by itself, and a revoked one does not', async () => {
    const revoked = await openStore();
    await revoke(revoked);

    await restartHub(() => rm(bed.hub.accountsDir, { recursive: true }));

    await eventually(() => expectRevokedOnHub(revoked));
    await expectLockedOut(revoked);
  });

  it('are brought up to date when it starts from an old copy', async () => {
    const revoked = await openStore();
    const copy = tempDir('accounts');
    await cp(bed.hub.accountsDir, copy, { recursive: true });
    await revoke(revoked);
    const newer = await openStore();

    await restartHub(async () => {
      await rm(bed.hub.accountsDir, { recursive: true });
      await cp(copy, bed.hub.accountsDir, { recursive: true });
    });

    await eventually(newer.leaf.probe);
    await eventually(() => expectRevokedOnHub(revoked));
    await expectLockedOut(revoked);
  });

  it('are checked at intervals by every replica, which push only what differs', async () => {
    const [damaged, moved] = [
      await enrolAgent(bed.bus, 'tenant', 'store'),
      await enrolAgent(bed.bus, 'tenant', 'store'),
    ];
    const checks = jest.spyOn(AccountResolver.prototype, 'list');
    const pushes = jest.spyOn(AccountResolver.prototype, 'push');
    const often = { ACCOUNT_CHECK_MS: '100' };
    const replicas = [await startDispatch(bed, often), await startDispatch(bed, often)];
    await eventually(() => expect(checks.mock.calls.length).toBeGreaterThan(4));
    expect(pushes).not.toHaveBeenCalled();

    await writeFile(fileOf(damaged), 'e30.bm90IEpTT04.c2ln');
    const elsewhere = new AccountSigner(bed.hub.operatorSigningSeed, bystander.accountKey);
    await writeFile(fileOf(moved), await elsewhere.sign({ ...moved, id: moved.agentId }));

    for (const agent of [damaged, moved]) {
      await eventually(async () =>
        expect((await claimsOf(agent)).nats.imports[0].account).toBe(bed.hub.centreAccountKey),
      );
    }
    await Promise.all(replicas.map((replica) => replica.stop()));
    const pushed = new Set(pushes.mock.calls.map(([jwt]) => decode(jwt).sub));
    expect(pushed).toEqual(new Set([damaged.accountKey, moved.accountKey]));
  });

  it('are restored at start, behind more than a batch of accounts that cannot be signed', async () => {
    await dispatch.database.query(
      `INSERT INTO agent (id, tenant_id, store_id, name, account_key, sealed_account_seed,
                          code_sha256, code_expires_at, enrolled_at, user_key, token_sha256)
       SELECT '00000000-0000-0' || n, 't', 's', 'bad', 'bad' || n, '', n, now(), now(), n, n
         FROM generate_series(0, $1::integer) n`,
      [ACCOUNT_BATCH],
    );
    await dispatch.stop();
    await bed.hub.pause();
    await rm(bed.hub.accountsDir, { recursive: true });
    await bed.hub.resume();
    await eventually(() => bed.link.connection.flush());
    expect(await onHub((hub) => hub.list())).not.toContain(bystander.accountKey);

    dispatch = await startDispatch(bed, SELDOM);

    await eventually(bystander.leaf.probe);
  });
});

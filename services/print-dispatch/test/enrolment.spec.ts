import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createAccount, decode } from '@nats-io/jwt';
import { Enrolment, Refusal, toDate } from '#libs/contracts';
import { Link } from '#libs/messaging';
import { Identity } from '#test/enrolment';
import { eventually } from '#test/eventually';
import { TestBed } from '#test/service';
import { startLeaf } from '#test/store-links';
import { EnrolAgent } from '../src/agents/enrol-agent.js';
import { startDispatch } from './fixtures.js';

const TTL_MS = 3_600_000;

let bed;
let dispatch;

beforeAll(async () => {
  bed = await TestBed.create();
  dispatch = await startDispatch(bed, { ENROLMENT_CODE_TTL_MS: String(TTL_MS) });
});
afterAll(() => bed.close());

const invitation = (change = {}) => ({
  agentId: randomUUID(),
  tenantId: 'tenant',
  storeId: 'store',
  name: '一号店',
  ...change,
});
const ask = (request) => bed.bus.call(Enrolment.inviteAgent, request);
const spend = (code, keys = new Identity().publicKeys) =>
  bed.bus.call(Enrolment.enrolAgent, { code, ...keys }, { timeoutMs: 20_000 });
const identify = (token) => bed.bus.call(Enrolment.identifyAgent, { token });
const revoke = (agentId, tenantId) => bed.bus.call(Enrolment.revokeAgent, { agentId, tenantId });
const expire = (id) =>
  dispatch.database.query('UPDATE agent SET code_expires_at = now() WHERE id = $1', [id]);

async function invite() {
  const request = invitation();
  return { ...(await bed.bus.demand(Enrolment.inviteAgent, request)), ...request, request };
}

describe('an invitation', () => {
  it('gives a code that can be read aloud, and says when it expires', async () => {
    const before = Date.now();
    const { code, created, expiresAt } = await invite();

    expect(code).toMatch(/^[2-9A-Z]{4}-[2-9A-Z]{4}-[2-9A-Z]{4}$/);
    expect(created).toBe(true);
    expect(toDate(expiresAt).getTime() - TTL_MS).toBeGreaterThanOrEqual(before - 1);
    expect(toDate(expiresAt).getTime() - TTL_MS).toBeLessThanOrEqual(Date.now() + 1);
  });

  it.each([
    [{ agentId: '' }, 'invalid_id'],
    [{ agentId: 'a.>' }, 'invalid_id'],
    [{ agentId: 'a'.repeat(65) }, 'invalid_id'],
    [{ tenantId: 't\0' }, 'invalid_id'],
    [{ storeId: '' }, 'invalid_id'],
    [{ name: '' }, 'invalid_name'],
    [{ name: ' \u3000' }, 'invalid_name'],
    [{ name: 'two\nlines' }, 'invalid_name'],
    [{ name: '店'.repeat(101) }, 'invalid_name'],
  ])('with %j is refused', async (change, code) => {
    expect(await ask(invitation(change))).toMatchObject({ kind: 'invalid', code });
  });

  it("cannot take over another tenant's or store's agent, or void its code", async () => {
    const { request, code } = await invite();

    expect(await ask({ ...request, tenantId: 'other' })).toMatchObject({ code: 'agent_exists' });
    expect(await ask({ ...request, storeId: 'other' })).toMatchObject({ code: 'agent_exists' });

    expect(await spend(code)).toMatchObject({ storeId: 'store' });
    expect(await ask(request)).toMatchObject({ code: 'agent_enrolled' });
  });

  it('can be repeated, which voids the earlier code', async () => {
    const { request, code } = await invite();

    const again = await ask({ ...request, name: '二号店' });

    expect(again.created).toBe(false);
    expect(await spend(code)).toMatchObject({ kind: 'unauthenticated', code: 'invalid_code' });
    expect(await spend(again.code)).toMatchObject({ name: '二号店' });
  });
});

describe('a code', () => {
  it("buys credentials for the agent's own key and token", async () => {
    const { agentId, code } = await invite();
    const identity = new Identity();
    expect(await identify(identity.token)).toMatchObject({ code: 'unknown_agent' });

    const enrolled = await spend(code, identity.publicKeys);

    expect(enrolled).toMatchObject({
      agentId,
      name: '一号店',
      storeId: 'store',
      hubUrl: bed.hub.websocketUrl,
      hubCa: await readFile(bed.hub.caFile, 'utf8'),
    });
    const { sub, iss } = decode(enrolled.userJwt);
    expect(sub).toBe(identity.publicKeys.userKey);
    expect(await identify(identity.token)).toMatchObject({ accountKey: iss });
    for (const wrong of ['', identity.publicKeys.tokenSha256]) {
      expect(await identify(wrong)).toMatchObject({ code: 'unknown_agent' });
    }
  });

  it('may be typed in another case, spacing and width', async () => {
    const { agentId, code } = await invite();
    expect(
      await spend(` ${code.toLowerCase().replace('-', '\u3000').replace('-', '－')}`),
    ).toMatchObject({ agentId });
  });

  it('expires, and staff can then give another', async () => {
    const { agentId, request, code } = await invite();
    await expire(agentId);

    expect(await spend(code)).toMatchObject({ code: 'code_expired' });
    expect(await spend((await ask(request)).code)).toMatchObject({ agentId });
  });

  it('once used, answers the same keys alone, even after it has expired', async () => {
    const { agentId, code } = await invite();
    const [keys, others] = [new Identity().publicKeys, new Identity().publicKeys];
    const first = await spend(code, keys);
    await expire(agentId);

    for (const change of [others, { userKey: others.userKey }, { tokenSha256: '0'.repeat(64) }]) {
      expect(await spend(code, { ...keys, ...change })).toMatchObject({ code: 'code_used' });
    }
    expect(decode((await spend(code, keys)).userJwt).iss).toBe(decode(first.userJwt).iss);
  });

  it('enrols one of those who race for it', async () => {
    const { code } = await invite();
    const racers = Array.from({ length: 4 }, () => new Identity());
    const keys = racers.map(({ publicKeys }) => publicKeys);

    const answers = await Promise.all(keys.map((own) => spend(code, own)));

    expect(answers.filter((answer) => answer.code === 'code_used')).toHaveLength(3);
    const known = await Promise.all(racers.map(({ token }) => identify(token)));
    const isRefusal = (answer) => answer instanceof Refusal;
    expect(known.map(isRefusal)).toEqual(answers.map(isRefusal));
  });

  it("is not used up by bad keys, or by another agent's", async () => {
    const { agentId, code } = await invite();
    const [identity, taken] = [new Identity(), new Identity().publicKeys];
    const keys = identity.publicKeys;
    await spend((await invite()).code, taken);

    for (const change of [
      { userKey: '' },
      { userKey: identity.seed },
      { userKey: createAccount().getPublicKey() },
      { userKey: keys.userKey.slice(0, -1) + (keys.userKey.endsWith('A') ? 'B' : 'A') },
      { userKey: `${keys.userKey}A` },
      { tokenSha256: keys.tokenSha256.toUpperCase() },
      { tokenSha256: keys.tokenSha256.slice(1) },
    ]) {
      expect(await spend(code, { ...keys, ...change })).toMatchObject({ code: 'invalid_keys' });
    }
    expect(await spend(code, taken)).toMatchObject({ code: 'keys_in_use' });
    expect(await spend(code, keys)).toMatchObject({ agentId });
  });

  it('is void once its agent is revoked, which only its own tenant can do', async () => {
    const { agentId, request, code } = await invite();

    for (const [id, tenantId] of [[agentId, 'other'], [agentId, ''], ['none'], ['a\0']]) {
      expect(await revoke(id, tenantId)).toMatchObject({ code: 'agent_not_found' });
    }
    expect(await revoke(agentId, 'tenant')).toMatchObject({ revoked: true });
    expect(await revoke(agentId)).toMatchObject({ revoked: false });

    expect(await spend(code)).toMatchObject({ code: 'agent_revoked' });
    expect(await ask(request)).toMatchObject({ message: expect.stringContaining('revoked') });
  });
});

it('stores no code, token or seed in the clear', async () => {
  const { agentId, code } = await invite();
  const identity = new Identity();
  await spend(code, identity.publicKeys);

  const [row] = await dispatch.database.query('SELECT * FROM agent WHERE id = $1', [agentId]);
  const stored = `${JSON.stringify(row)} ${row.sealed_account_seed.toString('latin1')}`;

  expect(stored).toContain(identity.publicKeys.userKey);
  for (const secret of [code, code.replaceAll('-', ''), identity.token]) {
    expect(stored).not.toContain(secret);
  }
  expect(stored).not.toMatch(/S[AU][A-Z2-7]{56}/);
});

it('keeps the code for the same keys when the hub goes down in mid-enrolment', async () => {
  const { code } = await invite();
  const identity = new Identity();

  await bed.hub.pause();
  // The request has arrived, as it would have a moment before the hub died.
  const cutShort = await dispatch.app.get(EnrolAgent).handle({ code, ...identity.publicKeys });
  await bed.hub.resume();
  await eventually(() => dispatch.app.get(Link).connection.flush());

  expect(cutShort).toMatchObject({ kind: 'unavailable', code: 'hub_unavailable' });
  expect(await eventually(() => spend(code))).toMatchObject({ code: 'code_used' });
  const { userJwt } = await spend(code, identity.publicKeys);
  const leaf = await startLeaf(bed.hub, identity.credentials(userJwt));
  await leaf.stop();
});

import { randomUUID } from 'node:crypto';
import { createAccount } from '@nats-io/jwt';
import { Enrolment, JobWaiting, PrintAgent, Refusal, StoreCutOff } from '#libs/contracts';
import { Link } from '#libs/messaging';
import { eventually } from '#test/eventually';
import { expectProblem } from '#test/problem';
import { TestBed } from '#test/service';
import { AgentGuard } from '../src/agents/agent.guard.js';
import { MAX_POLLS_PER_AGENT } from '../src/agents/long-polls.js';
import { gateway } from '../src/index.js';
import { SessionTokens } from '../src/sessions/session-tokens.js';

const SETTINGS = { PORT: '0', SESSION_KEY: 'a1'.repeat(32) };
const KEYS = { userKey: 'U'.repeat(56), tokenSha256: 'ab'.repeat(32) };
const ENROLLED = { agentId: 'a', name: '一号店', storeId: 's', userJwt: 'j', hubUrl: 'wss://hub' };
const accountKeys = new Map();
const asked = [];

let bed;
let shared;

beforeAll(async () => {
  bed = await TestBed.create();
  shared = await bed.start(gateway, SETTINGS);
  await bed.answer(Enrolment.identifyAgent, ({ token }) => {
    asked.push(token);
    if (token === 'revoked') return Refusal.forbidden('agent_revoked', 'Revoked.');
    const accountKey = accountKeys.get(token);
    return accountKey ? { accountKey } : Refusal.unauthenticated('unknown_agent', 'Unknown.');
  });
  await bed.answer(Enrolment.enrolAgent, ({ code }) =>
    code === 'right' ? ENROLLED : Refusal.unauthenticated('invalid_code', 'No such code.'),
  );
});
afterAll(() => bed.close());

function post(path, token, body, { url } = shared, signal = undefined) {
  return fetch(`${url}/v1/${path}`, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      ...(token && { authorization: `Bearer ${token}` }),
    },
    body: JSON.stringify(body),
    signal,
  });
}

const json = async (response) => (await response).json();
const statusOf = async (response) => (await response).status;

/** An agent whose calls the test answers, on that agent's subjects alone. */
async function newAgent(replica = shared) {
  const token = randomUUID();
  const accountKey = createAccount().getPublicKey();
  accountKeys.set(token, accountKey);
  const answer = (contract, handler) =>
    bed.answer(
      { ...contract, kind: 'call', subject: `store.${accountKey}.${contract.subject}` },
      handler,
    );
  const peek = jest.fn(() => ({ waiting: false }));
  await answer(PrintAgent.peekJob, peek);
  await answer(PrintAgent.probe, () => ({}));
  return {
    token,
    accountKey,
    answer,
    peek,
    peeked: (times) => eventually(() => expect(peek).toHaveBeenCalledTimes(times)),
    call: (method, body = {}) => post(`agent/calls/${method}`, token, body, replica),
    wait: (queueName = 'front', waitSeconds = 25, signal = undefined) =>
      post('agent/wait', token, { queueName, waitSeconds }, replica, signal),
    wake: (queueName = 'front') => bed.bus.signal(accountKey, JobWaiting, { queueName }),
  };
}

describe('enrolment', () => {
  it('needs no token, and passes on the answer or the refusal', async () => {
    expect(await json(post('agent/enrol', '', { code: 'right', ...KEYS }))).toEqual(ENROLLED);
    await expectProblem(post('agent/enrol', '', { code: 'wrong', ...KEYS }), 401, 'invalid_code');
    await expectProblem(post('agent/enrol', '', KEYS), 400, 'invalid_request', 'code is required');
  });
});

describe('a call', () => {
  it("goes to its agent's subject, in protobuf's JSON form both ways", async () => {
    const agent = await newAgent();
    await agent.answer(PrintAgent.passGate, ({ attemptId }) =>
      attemptId === 'live' ? { validForMs: 30 } : Refusal.conflict('stale_attempt', 'Too late.'),
    );

    expect(await json(agent.call('PassGate', { attemptId: 'live' }))).toEqual({
      response: { validForMs: 30 },
    });
    const refused = await agent.call('PassGate', { attemptId: 'old' });
    expect(refused.status).toBe(200);
    expect(await refused.json()).toEqual({
      refusal: { kind: 'conflict', code: 'stale_attempt', message: 'Too late.' },
    });
  });

  it('may have the fields and enum values of a newer agent', async () => {
    const agent = await newAgent();
    const heard = jest.fn(() => ({}));
    await agent.answer(PrintAgent.sendHeartbeat, heard);
    const queues = [{ queueName: 'front', condition: 'PRINTER_CONDITION_ON_FIRE', driver: 99 }];

    expect(await json(agent.call('SendHeartbeat', { queues, mood: 'fine' }))).toEqual({
      response: {},
    });
    expect(heard.mock.calls).toMatchObject([
      [{ queues: [{ queueName: 'front', condition: 0, driver: 99 }] }],
    ]);
  });

  it('gets a problem document for whatever is not the answer of a handler', async () => {
    const agent = await newAgent();

    for (const method of ['InviteAgent', 'leaseJob', 'constructor', '%3E', 'Probe.x']) {
      await expectProblem(agent.call(method), 404, 'unknown_method', 'LeaseJob');
    }
    await expectProblem(agent.call('LeaseJob', { queueName: 5 }), 400, 'invalid_request', 'queue');
    await expectProblem(agent.call('Probe', { pad: 'x'.repeat(65_536) }), 413, 'body_too_large');
    await expectProblem(agent.call('LeaseJob'), 503, 'service_unavailable');
  });
});

describe('a token', () => {
  it.each(['agent/calls/Probe', 'agent/wait'])("on %s must be a live agent's", async (path) => {
    const customer = shared.app.get(SessionTokens).issue({ appId: 'wx1', openId: 'alice' });

    for (const token of ['', 'guess', customer]) {
      await expectProblem(post(path, token, {}), 401, 'unknown_agent');
    }
    await expectProblem(post(path, 'revoked', {}), 403, 'agent_revoked');
  });

  it('is asked about once for a burst of requests, and again for the next', async () => {
    const agent = await newAgent();
    const guard = shared.app.get(AgentGuard);
    const request = () => ({ headers: { authorization: `Bearer ${agent.token}` } });
    const admit = () => guard.canActivate({ switchToHttp: () => ({ getRequest: request }) });
    const questions = () => asked.filter((token) => token === agent.token).length;

    await Promise.all([admit(), admit(), admit()]);
    expect(questions()).toBe(1);
    await admit();
    expect(questions()).toBe(2);
  });

  it("of an agent is no customer's", async () => {
    await expectProblem(post('quotes', (await newAgent()).token, {}), 401, 'token_invalid');
  });
});

describe('a long poll', () => {
  it('says at once that a job waits', async () => {
    const agent = await newAgent();
    agent.peek.mockReturnValue({ waiting: true });

    expect(await json(agent.wait('前台 > *'))).toEqual({ waiting: true });
    expect(agent.peek.mock.calls).toMatchObject([[{ queueName: '前台 > *' }]]);
  });

  it('hears a wake-up that overtakes the answer to its peek', async () => {
    const agent = await newAgent();
    agent.peek.mockImplementation(() => {
      agent.wake();
      return { waiting: false };
    });

    expect(await json(agent.wait())).toEqual({ waiting: true });
  });

  it("is woken for its own agent's queue alone, and else says false at the end", async () => {
    const [agent, other] = [await newAgent(), await newAgent()];
    const polls = [agent.wait('front'), agent.wait('back', 1), other.wait('front', 1)];
    await Promise.all([agent.peeked(2), other.peeked(1)]);

    agent.wake('front');

    expect(await Promise.all(polls.map(json))).toEqual([
      { waiting: true },
      { waiting: false },
      { waiting: false },
    ]);
  });

  it('ends when its agent is revoked', async () => {
    const agent = await newAgent();
    const poll = agent.wait();
    await agent.peeked(1);

    bed.bus.signal(agent.accountKey, StoreCutOff, {});

    await expectProblem(poll, 403, 'agent_revoked');
  });

  it.each([
    ['front', 0, 'waitSeconds must be a whole number from 1 to 25'],
    ['front', 26, 'waitSeconds must be'],
    ['', 1, 'queueName must be one line'],
    ['a\nb', 1, 'queueName must be one line'],
    [7, 1, 'queueName must be one line'],
  ])('for %j and %j s is refused', async (queueName, seconds, cause) => {
    const agent = await newAgent();
    await expectProblem(agent.wait(queueName, seconds), 400, 'invalid_request', cause);
  });

  it('is one of a bounded number for its agent, and lets go when the client leaves', async () => {
    const [agent, other] = [await newAgent(), await newAgent()];
    const { subscriptions } = shared.app.get(Link).connection.protocol;
    const idle = subscriptions.size();
    const leave = Array.from({ length: MAX_POLLS_PER_AGENT }, () => new AbortController());
    const polls = Promise.allSettled(leave.map(({ signal }) => agent.wait('front', 25, signal)));
    await agent.peeked(MAX_POLLS_PER_AGENT);

    await expectProblem(agent.wait(), 429, 'too_many_polls', '64');
    other.peek.mockReturnValue({ waiting: true });
    expect(await json(other.wait())).toEqual({ waiting: true });

    for (const client of leave) client.abort();
    await polls;
    // Well before the polls would have run out.
    await eventually(() => expect(subscriptions.size()).toBe(idle), { timeoutMs: 10_000 });
    agent.peek.mockReturnValue({ waiting: true });
    expect(await json(agent.wait())).toEqual({ waiting: true });
  });

  it('does not keep the gateway from stopping', async () => {
    const replica = await bed.start(gateway, SETTINGS);
    const agent = await newAgent(replica);
    const poll = agent.wait('front', 25, AbortSignal.timeout(15_000));
    await agent.peeked(1);

    await replica.stop();

    expect(await json(poll)).toEqual({ waiting: false });
  });
});

it('keeps apart the allowances of agents, strangers and enrolments at one address', async () => {
  const replica = await bed.start(gateway, {
    ...SETTINGS,
    RATE_LIMIT_PER_MINUTE: '3',
    AGENT_RATE_LIMIT_PER_MINUTE: '4',
    ENROL_RATE_LIMIT_PER_MINUTE: '2',
  });
  const [agent, other] = [await newAgent(replica), await newAgent(replica)];
  const repeat = async (times, request) => {
    const statuses = [];
    for (let n = 0; n < times; n++) statuses.push(await statusOf(request(n)));
    return statuses;
  };
  const guess = (path, body) => (n) => post(path, `guess${n}`, body, replica);

  expect(await repeat(4, guess('quotes', {}))).toEqual([401, 401, 401, 429]);
  expect(await repeat(3, guess('agent/enrol', { code: 'x', ...KEYS }))).toEqual([401, 401, 429]);
  // An agent's first request counts against its address, like the guesses after it.
  expect(await statusOf(agent.call('Probe'))).toBe(200);
  expect(await statusOf(other.call('Probe'))).toBe(200);
  expect(await repeat(2, guess('agent/calls/Probe', {}))).toEqual([401, 429]);

  expect(await repeat(4, () => agent.call('Probe'))).toEqual([200, 200, 200, 200]);
  await expectProblem(agent.call('Probe'), 429, 'rate_limited', '4 requests a minute');
  expect(await statusOf(other.call('Probe'))).toBe(200);
});

it('ends its long polls when NATS goes away, and takes no more', async () => {
  const agent = await newAgent();
  const poll = agent.wait('front', 25, AbortSignal.timeout(15_000));
  await agent.peeked(1);

  await bed.hub.pause();

  // 503 if the answer to its peek went down with the hub.
  expect([200, 503]).toContain(await statusOf(poll));
  await expectProblem(agent.wait(), 503, 'service_unavailable');
});

import { randomUUID } from 'node:crypto';
import { AlertRaised, recordsOf, STATEFUL_SERVICES, toTimestamp } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { type Office, openOffice, problem } from './office.js';

let office: Office;
beforeAll(async () => {
  office = await openOffice({ environment: { EVENT_MAX_ATTEMPTS: '1' } });
});
afterAll(() => office.bed.close());

const reason = { reason: 'The cause is fixed' };
const replay = (service: string, eventId: string) => `dead-letters/${service}/${eventId}/replay`;
const letterAt = (ms: number) => ({
  eventId: randomUUID(),
  subject: 'evt.order.completed',
  error: 'It broke',
  attempts: 10,
  failedAt: toTimestamp(new Date(ms)),
});

it('replays a real dead letter once its cause is fixed', async () => {
  const { bed, platform, service } = office;
  await service.database.query('ALTER TABLE alert ADD CONSTRAINT failing CHECK (false)');
  const alert = { service: 'order', kind: 'stuck', subject: 'A', message: 'It is stuck' };
  const id = await bed.send(AlertRaised, { ...alert, raisedAt: toTimestamp(new Date()) });
  await eventually(
    async () => {
      expect((await platform.get('dead-letters')).body.items).toMatchObject([
        { service: 'admin', eventId: id, subject: 'evt.alert.raised' },
      ]);
    },
    { intervalMs: 100 },
  );

  expect(await platform.confirm(replay('admin', id))).toEqual(
    problem(409, 'replay_failed', 'failing'),
  );
  await service.database.query('ALTER TABLE alert DROP CONSTRAINT failing');
  expect((await platform.confirm(replay('admin', id))).body).toEqual({ state: 'replayed' });

  expect((await platform.get('alerts')).body.items).toMatchObject([{ ...alert, count: 1 }]);
  expect(await platform.post(replay('admin', id), reason)).toEqual(
    problem(404, 'dead_letter_not_found'),
  );
  expect(await platform.auditOf(`admin/${id}`)).toMatchObject([
    {
      action: 'dead_letter.replay',
      outcome: 'succeeded',
      before: { state: 'waiting', subject: 'evt.alert.raised' },
      after: { state: 'replayed' },
    },
    { outcome: 'refused' },
  ]);
  expect(await office.north.auditOf(`admin/${id}`)).toEqual([]);
});

it('merges the lists, and says which are cut off or missing', async () => {
  const many = Array.from({ length: 100 }, (_, n) => letterAt(n * 10));
  await office.bed.answer(recordsOf('order').listDeadLetters, () => ({ deadLetters: many }));
  await office.bed.answer(recordsOf('payment').listDeadLetters, () => ({
    deadLetters: [letterAt(5)],
  }));

  const { body } = await office.platform.get('dead-letters');
  expect(body.items).toHaveLength(101);
  expect(body.items.slice(0, 3).map(({ service }) => service)).toEqual([
    'order',
    'payment',
    'order',
  ]);
  expect(body.truncated).toEqual(['order']);
  expect(body.unavailable).toEqual(
    STATEFUL_SERVICES.filter((name) => !['admin', 'order', 'payment'].includes(name)),
  );
});

it('replays a letter that waits behind a full list', async () => {
  const [hidden, replayed] = [randomUUID(), []];
  const deadLetters = Array.from({ length: 100 }, (_, n) => letterAt(n));
  await office.bed.answer(recordsOf('order').listDeadLetters, () => ({ deadLetters }));
  await office.bed.answer(recordsOf('order').replayDeadLetter, ({ eventId }) => {
    replayed.push(eventId);
    return {};
  });
  expect((await office.platform.confirm(replay('order', hidden))).status).toBe(200);
  expect(replayed).toEqual([hidden]);
});

it('is closed to tenant owners', async () => {
  const forbidden = problem(403, 'role_forbidden', 'tenant_owner');
  expect(await office.north.get('dead-letters')).toEqual(forbidden);
  expect(await office.north.post(replay('admin', randomUUID()), reason)).toEqual(forbidden);
});

it.each([
  ['gateway', randomUUID(), 'service must be one of'],
  ['order.*', randomUUID(), 'service must be one of'],
  ['order', '42', 'eventId must be a UUID'],
])('refuses a bad path under %s', async (service, eventId, cause) => {
  expect(await office.platform.post(replay(service, eventId), reason)).toEqual(
    problem(400, 'invalid_request', cause),
  );
});

import { eventually } from '#test/eventually';
import { fence } from '#test/restore';
import { TestBed } from '#test/service';
import { completed, consumer, effects, emit, OrderCompleted, producer } from './fixture.js';
import { drained } from './stream-state.js';

let bed: TestBed;
beforeEach(async () => (bed = await TestBed.create()));
afterEach(() => bed.close());

it('drops what JetStream held at a restore, and gets again what an outbox still has', async () => {
  await (await bed.start(consumer())).stop();
  const source = await bed.start(producer, { OUTBOX_CONFIRM_MS: '100' });
  await emit(source.database, 'in the backup');
  await eventually(() => expect(bed.events(OrderCompleted)).toHaveLength(1));
  await bed.send(OrderCompleted, completed('after the backup'));

  await fence(bed, consumer());
  const { database } = await bed.start(consumer());
  await bed.send(OrderCompleted, completed('after the restore'));

  await eventually(async () => expect(await effects(database)).toContain('in the backup'));
  await drained(bed);
  expect(await effects(database)).toEqual(['after the restore', 'in the backup']);
});

it('refuses data from a later release, whose unfinished work it might overlook', async () => {
  const { database } = await bed.start(consumer());
  await database.query(`INSERT INTO migrations (timestamp, name) VALUES (1, 'Later1')`);

  await expect(fence(bed, consumer())).rejects.toThrow(/settlement.*later release.*Later1/);
  expect(await database.query('SELECT FROM restore')).toEqual([]);
});

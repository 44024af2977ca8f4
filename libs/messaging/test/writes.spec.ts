import type { Database, Transaction } from '#libs/messaging';
import { TestBed } from '#test/service';
import { completed, effects, OrderCompleted, producer } from './fixture.js';

const INSERT = 'INSERT INTO effect VALUES ($1)';

let bed: TestBed;
let database: Database;
beforeAll(async () => {
  bed = await TestBed.create();
  ({ database } = await bed.start(producer));
});
afterAll(() => bed.close());
afterEach(() => database.query('DELETE FROM effect'));

it('mends a kept statement that a migration has spoilt, after one failure', async () => {
  const read = () =>
    database.sharedCommits().transaction('key', (tx) => tx.query('SELECT * FROM growing'));
  await database.query('CREATE TABLE growing AS SELECT 1 AS old');
  await read();
  await database.query('ALTER TABLE growing ADD new integer');

  expect(await read().catch(read)).toEqual([{ old: 1, new: null }]);
});

describe.each([
  ['a transaction of its own', () => database],
  [
    'a shared one',
    () => ({ transaction: (work) => database.sharedCommits().transaction('key', work) }),
  ],
])('a write in %s', (_, commits) => {
  it('is seen by whatever reads next, and is committed', async () => {
    const seen = await commits().transaction(async (tx) => {
      await tx.write(INSERT, ['A']);
      const first = await tx.query('SELECT FROM effect');
      await tx.write(INSERT, ['B']);
      const second = await tx.manager.query('SELECT FROM effect');
      await tx.write(INSERT, ['C']);
      return [first.length, second.length];
    });

    expect(seen).toEqual([1, 2]);
    expect(await effects(database)).toEqual(['A', 'B', 'C']);
  });

  it.each([
    ['PostgreSQL refuses it, last of all', null, false, 'violates not-null'],
    ['PostgreSQL refuses it, before a read', null, true, 'violates not-null'],
    ['the driver cannot send it', { fen: 1n }, false, 'BigInt'],
  ])('fails it all, naming the cause, if %s', async (_, value, reads, cause) => {
    const failing = commits().transaction(async (tx) => {
      await tx.query(INSERT, ['before']);
      tx.emit(OrderCompleted, completed('A'));
      await tx.write(INSERT, [value]);
      if (reads) await tx.query('SELECT 1');
    });

    await expect(failing).rejects.toThrow(cause);
    expect(await effects(database)).toEqual([]);
    expect(await database.query('SELECT FROM outbox')).toEqual([]);
    await commits().transaction((tx) => tx.write(INSERT, ['next']));
    expect(await effects(database)).toEqual(['next']);
  });

  it('is refused once that has ended', async () => {
    const ended = await commits().transaction((tx: Transaction) => tx);

    expect(() => ended.write(INSERT, ['late'])).toThrow('The transaction has ended');
    await expect(ended.query(INSERT, ['late'])).rejects.toThrow('The transaction has ended');
  });
});

import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createServer } from 'node:tls';
import { selfSigned } from '#test/certificate';
import { eventually } from '#test/eventually';
import { tempDir } from '#test/temp';
import { SECRET, startBroker } from '../../sandbox/test/broker.js';
import { reservePort } from '../src/processes/ports.js';
import { scanvend } from './board-cli.js';

let broker;
let boards = 0;

beforeAll(async () => {
  broker = await startBroker();
});
afterAll(() => broker.stop());

async function newBoard() {
  const imei = String(860_000_000_000_100 + boards++);
  await broker.admit(imei);
  const dir = tempDir('board');
  const login = ['--url', broker.url, '--imei', imei, '--dir', dir, '--coin-ms', '0'];
  const heard = (type) => broker.heardFrom(imei).filter(({ t }) => t === type);
  const first = (type) =>
    eventually(
      () => {
        expect(heard(type)).not.toEqual([]);
        return heard(type)[0];
      },
      { timeoutMs: 45_000 },
    );
  return {
    flash: join(dir, imei),
    heard,
    first,
    run: (...switches) => scanvend(['board', ...login, ...switches], { BOARD_SECRET: SECRET }),
    send: async (message) =>
      broker.send(imei, { journal: (await first('hello')).journal, ...message }),
  };
}

it.each([
  [['--jam-after', '2'], { code: 'jam', n: 2 }],
  [['--empty'], { code: 'empty', n: 0 }],
])('with %j, answers %j and stops on SIGINT', async (switches, receipt) => {
  const board = await newBoard();
  const { child } = board.run(...switches);
  await board.send({ t: 'dispense', id: 'a', n: 5 });

  expect(await board.first('receipt')).toMatchObject(receipt);
  child.kill('SIGINT');
  expect(await child).toMatchObject({ exitCode: 0, stderr: '' });
});

it('ends at a power cut, and reports unknown in its next run', async () => {
  const board = await newBoard();
  const { child } = board.run('--power-cut-after', '3');
  await board.send({ t: 'dispense', id: 'a', n: 5 });
  expect((await child).exitCode).toBe(3);
  await board.first('offline');
  expect(board.heard('receipt')).toEqual([]);

  board.run();
  expect(await board.first('receipt')).toMatchObject({ id: 'a', code: 'unknown', n: 3 });
  expect(board.heard('status').at(-1).out).toBe(3);
});

it('loses the messages that it is told to, and prints everything', async () => {
  const board = await newBoard();
  const { output } = board.run('--lose-commands', '1', '--lose-receipts', '1', '--lose-acks', '1');
  for (const id of ['a', 'b']) await board.send({ t: 'dispense', id, n: 1 });
  expect(await board.first('receipt')).toMatchObject({ id: 'b', code: 'ok' });
  for (let copy = 0; copy < 2; copy++) await board.send({ t: 'ack', id: 'b' });

  await eventually(() => expect(output()).toMatch(/hear .*"ack"/));
  const lost = [...output().matchAll(/ lost .*"t":"(\w+)"/g)].map(([, type]) => type);
  expect(lost).toEqual(['dispense', 'receipt', 'ack']);
  expect(output()).toMatch(/hear .*"dispense".*\n.* coin +1 of 1 for b\n[^]* say .*"receipt"/);
});

it('says that its login is refused, without showing the secret', async () => {
  const { exitCode, all } = await (await newBoard()).run('--secret', 'wrong-secret').child;

  expect(all).toContain('The broker refused the login');
  expect(all).not.toContain('wrong-secret');
  expect(exitCode).toBe(1);
});

it('keeps dialling a broker that it cannot reach, and says why', async () => {
  const url = `mqtt://127.0.0.1:${await reservePort()}`;
  const { child, output } = (await newBoard()).run('--url', url);

  await eventually(() => expect(output()).toMatch(/No link: .*ECONNREFUSED.*; still dialling/));
  child.kill('SIGTERM');
  expect((await child).exitCode).toBe(0);
});

it.each([
  [['--url', 'mqtt://a:b@127.0.0.1'], 'It must look like mqtt://host:1883'],
  [['--url', 'mqtts://127.0.0.1:1', '--ca', '/dev/null'], '--ca needs a file of PEM certificates'],
])('refuses %j', async (options, message) => {
  const { exitCode, stderr } = await (await newBoard()).run(...options).child;

  expect(stderr).toContain(message);
  expect(exitCode).toBe(1);
});

it('names a damaged journal, and does not start on it', async () => {
  const board = await newBoard();
  const { child } = board.run();
  await board.first('hello');
  child.kill();
  await child;
  const file = join(
    board.flash,
    readdirSync(board.flash).find((name) => name.endsWith('.json')),
  );

  for (const damage of ['{"journal":{"id', '{"journal":{"id":"a","entries":[null]}}']) {
    writeFileSync(file, damage);
    const { exitCode, stderr } = await board.run().child;
    expect(stderr).toContain(`This file is damaged; delete it to forget what it held:\n${file}`);
    expect(exitCode).toBe(1);
  }
  expect(board.heard('hello')).toHaveLength(1);
});

it('connects over TLS only to a broker that it trusts', async () => {
  const { cert, key } = await selfSigned('broker', '127.0.0.1');
  const caFile = join(tempDir('ca'), 'ca.pem');
  writeFileSync(caFile, cert);
  const front = createServer({ cert, key }, (socket) => {
    pipeline(
      socket,
      connect(Number(new URL(broker.url).port), '127.0.0.1'),
      socket,
      () => undefined,
    );
  }).unref();
  await once(front.listen(0, '127.0.0.1'), 'listening');
  const url = ['--url', `mqtts://127.0.0.1:${front.address().port}`];

  const [wary, trusting] = [await newBoard(), await newBoard()];
  const { output } = wary.run(...url);
  trusting.run(...url, '--ca', caFile);
  await trusting.first('hello');
  await eventually(() => expect(output()).toMatch(/self.signed certificate/));
  expect(wary.heard('hello')).toEqual([]);
  front.close();
});

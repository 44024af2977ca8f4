import { BoardEvidence, CoinsRequested } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { admin } from '../../services/admin/src/index.js';
import { type Client, hire, problem } from '../../services/admin/test/office.js';
import { TENANT, useArcade } from './arcade.js';

const arcade = useArcade({ COMMAND_RETRY_MS: '600000' });
const time = expect.stringMatching(/^\d{4}-.+Z$/);

let owner: Client;
let stranger: Client;
let platform: Client;
beforeAll(async () => {
  const office = await arcade.bed.start(admin, { PORT: '0', RATE_LIMIT_PER_MINUTE: '100000' });
  owner = await hire(arcade.bed, office, 'owner', TENANT);
  stranger = await hire(arcade.bed, office, 'stranger', 'other');
  platform = await hire(arcade.bed, office, 'platform');
});

const expectReply = (path: string, reply: object) =>
  eventually(async () => {
    const { body } = await owner.get(`boards/${path}`);
    expect(body).toMatchObject(reply);
    return body;
  });

it('shows a board that has never spoken, and not its secret', async () => {
  const { imei } = await arcade.register();
  expect((await owner.get(`boards/${imei}`)).body).toEqual({
    ...{ imei, tenantId: TENANT, online: false, heardAt: null, helloAt: null },
    ...{ state: null, coinsOut: null, coinsIn: null, journal: null, model: null, firmware: null },
    login: { disabled: false, secretVersion: 1, brokerUpdated: true },
    ...{ unanswered: null, waiting: [], waitingCount: 0 },
  });
  for (const list of ['log', 'receipts']) {
    const { body } = await owner.get(`boards/${imei}/${list}`);
    expect(body).toEqual({ items: [], nextCursor: null });
  }
});

it('shows what a board reported, and its commands as they take their turns', async () => {
  const board = await arcade.scripted();
  const { imei } = board;
  await board.status();
  const [first, second, third] = [
    await arcade.buy(imei, 10),
    await arcade.buy(imei, 2),
    await arcade.buy(imei, 3),
  ];
  const { id } = await board.expect('dispense');
  const sent = { round: 1, state: 'published', sends: 1, firstSentAt: time, lastSentAt: time };
  const unsent = { state: 'created', sends: 0, sendBy: time, firstSentAt: null };
  await expectReply(imei, {
    ...{ online: true, heardAt: time, state: 'ready', coinsOut: 120, coinsIn: 31 },
    ...{ journal: 'j1', model: 'scripted', firmware: '1', helloAt: time },
    unanswered: { id, orderNo: first, coins: 10, ...sent },
    waiting: [
      { orderNo: second, coins: 2, ...unsent },
      { orderNo: third, coins: 3, ...unsent },
    ],
    waitingCount: 2,
  });

  await board.receipt(id, 'ok', 10);
  await expectReply(imei, { unanswered: { orderNo: second }, waiting: [{ orderNo: third }] });
  board.cut();
  await expectReply(imei, { online: false, coinsOut: 120, waitingCount: 1 });
});

it('lists the first 100 waiting commands and counts them all', async () => {
  const { imei } = await arcade.register();
  for (let n = 0; n < 103; n++) await arcade.bed.send(CoinsRequested, arcade.request(imei));
  const { waiting } = await expectReply(imei, { unanswered: null, waitingCount: 103 });
  expect(waiting).toHaveLength(100);
});

it('shows a change of login that the broker has yet to confirm', async () => {
  const { imei } = await arcade.scripted();
  await arcade.bridge.stop();
  try {
    await arcade.setDisabled(imei, true);
    await expectReply(imei, { online: false, login: { disabled: true, brokerUpdated: false } });
  } finally {
    arcade.bridge = await arcade.startBridge();
  }
  await expectReply(imei, { login: { disabled: true, brokerUpdated: true } });
});

it('pages the log by time, also where an entry was written late', async () => {
  const board = await arcade.scripted();
  const path = `${board.imei}/log`;
  await board.status('jam');
  await arcade.expectReason(board.imei, 'jam');
  board.cut();
  const counters = { coinsOut: 120, coinsIn: 31 };
  const { items } = await expectReply(path, {
    items: [
      { at: time, kind: 'presence', value: 'offline', cause: 'will', ...counters },
      { kind: 'state', value: 'jam', cause: 'status', ...counters },
      { kind: 'journal', value: 'j1', cause: 'hello', coinsOut: null, coinsIn: null },
      { kind: 'presence', value: 'online', cause: 'hello' },
    ],
  });
  expect(await owner.pages(`boards/${path}?limit=3`)).toEqual([items.slice(0, 3), [items[3]]]);

  await arcade.rows(`UPDATE board_log SET at = at - '1 h'::interval WHERE id = $1`, items[0].id);
  const pages = await owner.pages(`boards/${path}?limit=1`);
  expect(pages.map(([{ value }]) => value)).toEqual(['jam', 'j1', 'online', 'offline']);
});

it("lists every receipt with its verdict and copies, and no other board's order", async () => {
  const board = await arcade.scripted();
  const foreign = await arcade.connect(await arcade.register(undefined, 'other'));
  const orderNo = await arcade.buy(board.imei);
  const { id } = await board.expect('dispense');
  const said = [
    [id, 'unknown', 4],
    [id, 'unknown', 4],
    [id, 'unknown', 4],
    [id, '<b>ok</b>', 'ten'],
    ['invented', 'ok', 1],
  ] as const;
  for (const [n, [commandId, code, coins]] of said.entries()) {
    await board.receipt(commandId, code, coins);
    await board.expect('ack', n + 1);
  }
  await foreign.receipt(id, 'ok', 10);
  await foreign.expect('ack');

  const pages = await owner.pages(`boards/${board.imei}/receipts?limit=3`);
  const own = { commandId: id, orderNo, firstReceivedAt: time, lastReceivedAt: time };
  expect(pages).toMatchObject([
    [
      { commandId: 'invented', orderNo: null, verdict: 'unknown_command' },
      { ...own, verdict: 'contradiction', code: '<b>ok</b>', coins: null, copies: 1 },
      { ...own, verdict: 'repeat', code: 'unknown', coins: 4, copies: 2 },
    ],
    [{ ...own, verdict: 'unknown_outcome', code: 'unknown', coins: 4, copies: 1 }],
  ]);
  expect(JSON.parse(pages[0][1].payload)).toMatchObject({ n: 'ten', ts: 1 });
  expect((await stranger.get(`boards/${foreign.imei}/receipts`)).body.items).toMatchObject([
    { commandId: id, orderNo: null, verdict: 'wrong_device' },
  ]);
});

it.each(['', '/log', '/receipts'])(
  "answers boards/{imei}%s for another tenant's board as for none",
  async (list) => {
    const { imei } = await arcade.scripted();
    const refused = await stranger.get(`boards/${imei}${list}`);
    expect(refused).toEqual(problem(404, 'board_not_found'));
    for (const missing of [arcade.newImei(), 'bridge']) {
      const { status, body } = await owner.get(`boards/${missing}${list}`);
      expect([status, body.detail]).toEqual([404, refused.body.detail]);
    }
    expect((await platform.get(`boards/${imei}${list}`)).status).toBe(200);
  },
);

it("refuses a bad limit, and another list's or board's cursor", async () => {
  const [{ imei }, other] = [await arcade.scripted(), await arcade.register()];
  const { nextCursor } = (await owner.get(`boards/${imei}/log?limit=1`)).body;
  expect(nextCursor).toEqual(expect.any(String));
  for (const path of [`${imei}/receipts`, `${other.imei}/log`]) {
    const get = (query: string) => owner.get(`boards/${path}?${query}`);
    expect(await get(`cursor=${nextCursor}`)).toEqual(problem(400, 'invalid_cursor'));
    expect(await get('limit=201')).toEqual(problem(400, 'invalid_request', 'limit'));
  }
});

it("refuses a call for another tenant's board, or for a page without bounds", async () => {
  const { imei } = await arcade.register();
  const { describeBoard, listBoardLog, listBoardReceipts } = BoardEvidence;
  const call = (contract, request) => arcade.bed.bus.call(contract, { imei, ...request });
  for (const contract of [describeBoard, listBoardLog, listBoardReceipts]) {
    const answer = await call(contract, { tenantId: 'other', limit: 1 });
    expect(answer).toMatchObject({ code: 'board_not_found' });
  }
  for (const contract of [listBoardLog, listBoardReceipts]) {
    for (const limit of [0, 501]) {
      const answer = await call(contract, { tenantId: TENANT, limit });
      expect(answer).toMatchObject({ code: 'invalid_page' });
    }
  }
});

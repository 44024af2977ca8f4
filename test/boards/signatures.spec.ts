import { Bridge, type CallContract, macOf } from '#libs/contracts';
import { BRIDGE_KEY, useArcade } from './arcade.js';

const arcade = useArcade();
const refusal = (cause: string) => ({
  code: 'bad_signature',
  message: expect.stringContaining(cause),
});

function sign(contract: CallContract, request: object, { key = BRIDGE_KEY, ageMs = 0 } = {}) {
  const signedAtMs = Date.now() - ageMs;
  return { ...request, signature: { signedAtMs, mac: macOf(key, contract, request, signedAtMs) } };
}

/** As any central service could. */
const call = (contract: CallContract, request: object) => arcade.bed.bus.call(contract, request);

it.each(['sendToBoard', 'provisionBoard', 'revokeBoard'] as const)(
  'refuses %s from a service without the key, and does nothing',
  async (method) => {
    const contract = Bridge[method];
    const board = await arcade.scripted();
    const { imei } = board;
    const request = { imei, payload: Buffer.from('{"t":"note"}'), secret: 'a'.repeat(32) };
    const forAnother = sign(contract, { ...request, imei: arcade.newImei() });
    const old = sign(contract, request, { ageMs: 31_000 });
    const redated = { ...old.signature, signedAtMs: Date.now() };

    for (const [attempt, cause] of [
      [request, 'is not signed.'],
      [sign(contract, request, { key: '00'.repeat(32) }), 'BRIDGE_KEY'],
      [{ ...forAnother, imei }, 'BRIDGE_KEY'],
      [{ ...request, signature: redated }, 'BRIDGE_KEY'],
      [{ ...request, signature: { ...redated, mac: Buffer.alloc(3) } }, 'BRIDGE_KEY'],
      [old, "the bridge's time"],
      [sign(contract, request, { ageMs: -60_000 }), "the bridge's time"],
    ] as const) {
      expect(await call(contract, attempt)).toMatchObject(refusal(cause));
    }

    await call(
      Bridge.sendToBoard,
      sign(Bridge.sendToBoard, { imei, payload: Buffer.from('{"t":"last"}') }),
    );
    await board.expect('last');
    expect(board.received('note')).toEqual([]);
  },
);

it('takes a signature for no other message and no other call', async () => {
  const { imei } = await arcade.scripted();
  const empty = sign(Bridge.sendToBoard, { imei, payload: Buffer.alloc(0) });
  const changed = { ...empty, payload: Buffer.from('{}') };
  expect(await call(Bridge.sendToBoard, changed)).toMatchObject(refusal('BRIDGE_KEY'));
  // Without a payload the two requests are the same bytes.
  expect(await call(Bridge.revokeBoard, empty)).toMatchObject(refusal('BRIDGE_KEY'));
});

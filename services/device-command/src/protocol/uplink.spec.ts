import { readUplink } from './uplink.js';

const read = (text: string) => readUplink(Buffer.from(text));

it.each([
  '',
  'null',
  '[]',
  '{"t":"hello"',
  '{"t":"dance"}',
  '{"t":"hello","v":1}',
  '{"t":"status","journal":"a\\u0000b","state":"ready"}',
  `{"t":"hello","journal":"${'a'.repeat(33)}"}`,
  '{"t":"receipt","code":"ok","n":1}',
  '{"t":"receipt","id":"a b","code":"ok","n":1}',
])('ignores %j', (text) => {
  expect(read(text)).toBeUndefined();
});

it('ignores unknown fields and unreadable details', () => {
  expect(read('{"t":"hello","journal":"j","model":"投币板","fw":"\\u0000","rssi":-70}')).toEqual({
    t: 'hello',
    journal: 'j',
    model: '投币板',
    fw: null,
  });
});

it('does not take an unknown state for ready', () => {
  expect(read('{"t":"status","journal":"j","state":"hot"}')).toMatchObject({ state: 'fault' });
});

it.each(['-1', '1.5', '"10"', '1e99', '4294967306', 'null'])(
  'keeps a receipt that counts %s, without a count',
  (n) => {
    expect(read(`{"t":"receipt","id":"a","code":"ok","n":${n}}`)).toMatchObject({ n: null });
  },
);

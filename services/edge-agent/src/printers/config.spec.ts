import 'reflect-metadata';
import { loadSettings } from '#libs/runtime';
import { PrinterSettings } from './config.js';

const load = (printers: object) =>
  loadSettings(PrinterSettings, { NATS_URL: 'nats://hub', PRINTERS: JSON.stringify(printers) });
const PIN = 'ab'.repeat(32);

it.each([
  ['ipp://[::1]/ipp/print', { driver: 'ipp', uri: 'ipp://[::1]:631/ipp/print' }],
  [
    `ipps://a:443/p#sha256=${PIN}`,
    { driver: 'ipp', uri: 'ipps://a:443/p', certificateSha256: PIN },
  ],
  ['cups://localhost/前台%25', { driver: 'cups', server: 'localhost:631', queue: '前台%' }],
  ['windows:\\\\pc\\前台 #1?', { driver: 'windows', queue: '\\\\pc\\前台 #1?' }],
])('reads the address %s', (text, address) => {
  expect(load({ front: text }).printers.get('front')).toEqual(address);
});

it.each([
  ['192.168.1.20', 'An address is ipp://'],
  ['ipp:///print', 'An address is ipp://'],
  ['ipp://user:secret@a/', 'cannot hold a user name'],
  [`ipp://a/#sha256=${PIN}`, 'Only an ipps://'],
  ['ipps://a/#sha256=ab', '64 hexadecimal digits'],
  ['cups://a', 'the name of its queue'],
  ['cups://a/printers/front', 'the name of its queue'],
  ["cups://a/it's", 'the name of its queue'],
  ['windows: ', "the printer's name"],
  ['windows:a\nb', "the printer's name"],
])('says what is wrong with %j', (text, cause) => {
  expect(() => load({ front: text })).toThrow(cause);
});

it.each([
  ['ipp://A/p', 'ipps://a:631/p'],
  ['cups://a/Front', 'cups://a:631/front'],
  ['windows:Front', 'windows:front'],
])('takes %s and %s for one printer', (a, b) => {
  expect(() => load({ a, b })).toThrow('"b" has the address of another queue');
});

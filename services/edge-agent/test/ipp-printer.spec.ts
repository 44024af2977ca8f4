import 'reflect-metadata';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { DEFAULT_TICKET, PrinterCondition } from '#libs/contracts';
import { loadSettings } from '#libs/runtime';
import { eventually } from '#test/eventually';
import { startTestPrinter, type TestPrinter } from '#test/printer';
import { IppPrinter } from '../src/printers/ipp/ipp-printer.js';
import { requestIpp } from '../src/printers/ipp/ipp-request.js';
import { DriverSettings, inspectQueue } from '../src/printers/survey.js';

let device: TestPrinter;
beforeAll(async () => void (device = await startTestPrinter()));
afterAll(() => device.stop());

it('knows its own job by id and name, and cancels no other', async () => {
  const printer = new IppPrinter(device, 100);
  const id = await printer.createJob('mine', DEFAULT_TICKET);

  expect(await printer.findJob({ id, name: 'other' })).toBeUndefined();
  expect(await printer.findJob({ id: id + 1, name: 'mine' })).toBeUndefined();
  await printer.cancelJob('other');
  expect(await printer.findJob({ id, name: 'mine' })).toMatchObject({ state: 'pending-held' });

  await printer.cancelJob('mine');
  expect(await printer.findJob({ id, name: 'mine' })).toMatchObject({
    state: 'canceled',
    neverStarted: true,
  });
});

it('asks for one copy on A4, one-sided, in black and white', async () => {
  const printer = new IppPrinter(device, 100);
  const attributes = { 'job-id': await printer.createJob('ticket', DEFAULT_TICKET) };
  const response = await requestIpp(device, { operation: 'Get-Job-Attributes', attributes });
  await printer.cancelJob('ticket');

  expect(response['job-attributes-tag']).toMatchObject([
    { copies: 1, media: 'iso_a4_210x297mm', sides: 'one-sided', 'print-color-mode': 'monochrome' },
  ]);
});

it('gives up on an answer that breaks off halfway', async () => {
  const server = createServer((_request, response) => {
    response.writeHead(200, { 'content-length': 100 }).write('half', () => response.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const uri = `ipp://127.0.0.1:${(server.address() as AddressInfo).port}/ipp/print`;

  const request = requestIpp({ uri }, { operation: 'Get-Jobs', timeoutMs: 300 });
  await expect(request.finally(() => server.close())).rejects.toThrow('did not answer Get-Jobs');
});

it('trusts a self-signed certificate only once the address names it', async () => {
  const settings = loadSettings(DriverSettings, { CUPS_SERVER: 'unused.invalid' });
  const uri = device.uri.replace('ipp:', 'ipps:');
  // The printer makes its key when it is first asked for it, which can outlast a request.
  const pin = await eventually(async () => {
    const { condition, detail } = await inspectQueue(uri, settings);
    expect([condition, detail]).toEqual([
      PrinterCondition.OFFLINE,
      expect.stringMatching(/not trusted/),
    ]);
    return detail.split(' ').at(-1);
  });

  expect((await inspectQueue(uri + pin, settings)).condition).toBe(PrinterCondition.READY);
  const impostor = new IppPrinter({ uri, certificateSha256: '0'.repeat(64) }, 100);
  await expect(impostor.createJob('secret', DEFAULT_TICKET)).rejects.toThrow(`has changed`);
  expect(await new IppPrinter(device, 100).findJob({ name: 'secret' })).toBeUndefined();
});

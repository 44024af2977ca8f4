import 'reflect-metadata';
import { stripVTControlCharacters } from 'node:util';
import { loadSettings } from '#libs/runtime';
import { startTestCups } from '#test/cups';
import { freePort } from '#test/ports';
import { DriverSettings } from '../../services/edge-agent/src/printers/survey.js';
import { describeAllQueues } from '../src/agent/show-queues.js';

it("lists each of the computer's queues once, with what to do about one that reads no PDF", async () => {
  const cups = await startTestCups();
  try {
    const device = `ipp://127.0.0.1:${await freePort()}/ipp/print`;
    for (const name of ['raw', 'spare'])
      await cups.lpadmin('-p', name, '-E', '-v', device, '-o', 'printer-error-policy=abort-job');
    const settings = loadSettings(DriverSettings, { CUPS_SERVER: cups.server });

    const text = stripVTControlCharacters(
      await describeAllQueues({ front: `cups://${cups.server}/raw` }, settings),
    );

    expect(text).toMatch(/front +│ yes +│ cups +│ no PDF[^]*spare +│ no +│ cups +│ no PDF/);
    expect(text).not.toContain('│ raw');
    expect(text).toMatch(/front can take no orders \(no PDF\)\.\n.*Give it a driver/);
  } finally {
    await cups.stop();
  }
});

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_TICKET, Refusal } from '#libs/contracts';
import { FULL_TICKET } from '#test/print-file';
import { BASIC_MODEL } from '../../../cli/src/servers/printer-model.js';
import { IppPrinter } from '../src/printers/ipp/ipp-printer.js';
import { soon } from './bench.js';
import { open, printAsTwin } from './ipp-bench.js';

describe('a job in a printer', () => {
  it.concurrent('shows an empty tray and a jam as they happen, and then goes on', async () => {
    const { printer, agent } = await open(
      { emptyAfterImpressions: 0 },
      { PROGRESS_REPORT_MS: '3600000' },
    );
    await agent.start();
    const job = await agent.centre.order(3);

    await job.shows(0, 'no_paper');
    await agent.centre.hears('no_paper');
    printer.behave({ jamAfterImpressions: 2 });
    await job.shows(2, 'jam');
    expect(job.outcomes).toEqual([]);

    printer.behave({});
    expect(await job.outcome()).toBe('ended: 3 by printer_count');
    expect([printer.printed(), printer.impressions()]).toEqual([[job.pdf], 3]);
    await agent.isTidy();
  });

  it.concurrent(
    'is cancelled on a stop that came while the agent was down, and counted',
    async () => {
      const { printer, agent } = await open({ emptyAfterImpressions: 2 });
      await agent.start();
      const job = await agent.centre.order(5);
      await job.shows(2, 'no_paper');

      await agent.stop();
      job.stop();
      await agent.start({ PROGRESS_REPORT_MS: '3600000' });

      expect(await job.outcome()).toBe('ended: 2 by printer_count');
      printer.behave({});
      await (await agent.centre.order(1)).outcome();
      expect(printer.impressions()).toBe(3);
    },
  );

  it.concurrent('shows its holdup and can be stopped while the upload has not ended', async () => {
    const { printer, tap, agent } = await open({ emptyAfterImpressions: 1 });
    tap.mishaps.set('Send-Document', 'swallow-answer');
    await agent.start();
    const job = await agent.centre.order(2);

    await job.shows(1, 'no_paper');
    job.stop();
    await soon(() => expect(tap.count('Cancel-Job')).toBe(1));

    expect(await job.outcome()).toBe('ended: 1 by printer_count');
    expect(printer.printed()).toEqual([job.pdf]);
  });

  it.concurrent(
    'is offline while queries fail, then cancelled and unknown, never resent',
    async () => {
      const { printer, tap, agent } = await open(
        { holdAfterImpressions: 0 },
        { PRINTER_SILENCE_MS: '3000' },
      );
      await agent.start();
      const job = await agent.centre.order(2);
      // The agent counts afresh once the upload has ended, and leaves the highest count to the centre.
      await agent.hasUploaded(job);
      printer.behave({ holdAfterImpressions: 1 });
      await job.shows(1);

      tap.mishaps.set('Get-Job-Attributes', 'garble-answer');
      await job.shows(1, 'offline');
      expect(await job.outcome()).toMatch(/^unknown: The printer stopped answering/);

      expect(['Send-Document', 'Cancel-Job'].map(tap.count)).toEqual([1, 1]);
      await soon(async () =>
        expect(await new IppPrinter(printer, 100).findJob(job)).toMatchObject({
          state: 'canceled',
        }),
      );
      expect(printer.impressions()).toBe(1);
      await agent.isTidy();
    },
  );

  it.concurrent(
    'that was given up in an outage is cancelled when the printer is back',
    async () => {
      const { printer, tap, agent } = await open(
        { emptyAfterImpressions: 1 },
        { PRINTER_SILENCE_MS: '500' },
      );
      await agent.start();
      const job = await agent.centre.order(3);
      await job.shows(1, 'no_paper');
      tap.mishaps.set('Get-Job-Attributes', 'garble-answer').set('Get-Jobs', 'garble-answer');
      expect(await job.outcome()).toMatch(/^unknown/);

      tap.mishaps.clear();
      await agent.isTidy();
      await agent.centre.hears('ready');
      printer.behave({});

      expect(await (await agent.centre.order(1)).outcome()).toBe('ended: 1 by printer_count');
      expect(printer.impressions()).toBe(2);
    },
  );

  it.concurrent('that is empty and could not be cancelled does not block the next', async () => {
    const { tap, agent } = await open();
    tap.mishaps.set('Create-Job', 'garble-answer').set('Get-Jobs', 'garble-answer');
    await agent.start();
    expect(await (await agent.centre.order(2)).outcome()).toMatch(/^notSent/);

    tap.mishaps.clear();
    await agent.isTidy();

    expect(await (await agent.centre.order(1)).outcome()).toBe('ended: 1 by printer_count');
  });

  it.concurrent(
    'whose printer lost power before it answered the upload frees its queue',
    async () => {
      const { printer, tap, agent } = await open({ holdAfterImpressions: 1 });
      tap.mishaps.set('Send-Document', 'swallow-answer');
      await agent.start();
      const job = await agent.centre.order(2);
      await job.shows(1);

      await printer.pause();
      await job.shows(1, 'offline');
      await printer.resume();

      expect(await job.outcome()).toBe('unknown: The printer no longer knows the job');
      await agent.isTidy();
    },
  );

  it.concurrent('whose outcome the centre refuses leaves that for a person to read', async () => {
    const { agent } = await open();
    agent.centre.report = async () => Refusal.notFound('attempt_not_found', 'No such attempt.');
    await agent.start();

    const { attemptId } = await agent.centre.order(1);

    await soon(() => expect(agent.files()).toEqual([`${attemptId}.json.refused`]));
  });

  it.concurrent('that has ended leaves nothing, nor does a write that was cut short', async () => {
    const { tap, agent } = await open();
    tap.mishaps.set('Get-Jobs', 'garble-answer');
    writeFileSync(join(agent.journalDir, 'attempt.json.4021'), '{"format":');
    await agent.start();

    expect(await (await agent.centre.order(1)).outcome()).toBe('ended: 1 by printer_count');

    await agent.isTidy();
  });

  it.concurrent('is not fetched over plain HTTP from another computer', async () => {
    const { tap, agent } = await open();
    await agent.start();

    const job = await agent.centre.order(1, { downloadUrl: 'http://files.invalid/job.pdf' });

    expect(await job.outcome()).toMatch(/^notSent: .* only over https$/);
    expect(tap.count('Create-Job')).toBe(0);
  });
});

describe('a ticket', () => {
  const twoCopiesOfThree = { ticket: FULL_TICKET, blankPages: [4] };

  it.concurrent(
    'reaches the printer, and blank backs are no sides, through a restart',
    async () => {
      const { printer, agent } = await open({ holdAfterImpressions: 5 });
      await agent.start();
      const job = await agent.centre.order(6, twoCopiesOfThree);
      await soon(() => expect(printer.impressions()).toBe(5));
      await job.shows(3);

      await agent.stop();
      printer.behave({});
      await agent.start();

      expect(await job.outcome()).toBe('ended: 6 by printer_count');
      expect([printer.printed(), printer.impressions()]).toEqual([[job.pdf], 7]);
      const asked = {
        media: 'iso_a3_297x420mm',
        sides: 'two-sided-long-edge',
        colourMode: 'color',
      };
      expect(printer.tickets()).toEqual([{ ...asked, copies: 1, scaling: 'none' }]);

      const stopAt = async (abortAfterImpressions: number, options: object) => {
        printer.behave({ abortAfterImpressions });
        return (await agent.centre.order(6, options)).outcome();
      };
      expect(await stopAt(3, { ticket: FULL_TICKET })).toBe('ended: 2 by printer_count');
      expect(await stopAt(4, twoCopiesOfThree)).toBe('ended: 3 by printer_count');
      expect(await stopAt(5, twoCopiesOfThree)).toMatch(
        /^unknown: .* 3 or 5 printed sides came out/,
      );
    },
  );

  it.concurrent('that the printer would not keep to sends it nothing', async () => {
    const { printer, tap, agent } = await open();
    await agent.start({ PRINTER_POLL_MS: '1000' });
    const outcomeOf = async (ticket?: object) =>
      (await agent.centre.order(1, { ticket })).outcome();

    for (const ignores of ['media', 'sides', 'print-color-mode']) {
      tap.mishaps.set('Create-Job', { ignores });
      expect(await outcomeOf(FULL_TICKET)).toBe(`notSent: The printer would ignore ${ignores}`);
    }
    expect(tap.count('Send-Document')).toBe(0);
    expect(await outcomeOf()).toBe('ended: 1 by printer_count');

    agent.centre.passGate.mockClear();
    await printer.refit(BASIC_MODEL);
    for (const [change, what] of [
      [{ paper: 'A3' }, 'on A3'],
      [{ colour: true }, 'in colour'],
      [{ duplex: true }, 'on both sides'],
    ]) {
      expect(await outcomeOf({ ...DEFAULT_TICKET, ...change })).toBe(
        `notSent: The printer does not offer to print ${what}`,
      );
    }
    expect(agent.centre.passGate).not.toHaveBeenCalled();

    expect(await outcomeOf()).toBe('ended: 1 by printer_count');
    const plain = {
      copies: 1,
      media: 'iso_a4_210x297mm',
      sides: 'one-sided',
      colourMode: 'monochrome',
    };
    expect(printer.tickets()).toEqual([{ ...plain, scaling: 'none' }, plain]);
  });
});

describe('an entry that was never marked as being sent', () => {
  it.concurrent('is followed if the printer has had its document all the same', async () => {
    const { printer, tap, agent } = await open();
    const job = agent.plantEntry({ impressions: 2 });
    await printAsTwin(printer.uri, job.name, 2);

    await agent.start();

    expect(await job.outcome()).toBe('ended: 2 by printer_count');
    expect(tap.count('Send-Document')).toBe(0);
  });

  it.concurrent('is looked up again each time the centre puts off "not sent"', async () => {
    const { printer, agent } = await open();
    const job = agent.plantEntry({ impressions: 2 });
    agent.centre.onReport = async (report) => {
      if (report.case !== 'notSent') return;
      agent.centre.onReport = () => {};
      await printAsTwin(printer.uri, job.name, 2);
      throw new Error('The grant has not run out');
    };

    await agent.start();

    expect(await job.outcome()).toBe('ended: 2 by printer_count');
  });

  it.concurrent('is unknown if the printer cannot be asked, and not sent if it can', async () => {
    const { tap, agent } = await open();
    tap.mishaps.set('Get-Jobs', 'garble-answer');
    const unasked = agent.plantEntry({ impressions: 1 });
    await agent.start({ PRINTER_SILENCE_MS: '300' });
    expect(await unasked.outcome()).toMatch(/^unknown: The printer stopped answering/);
    await agent.stop();

    tap.mishaps.clear();
    const asked = agent.plantEntry({ impressions: 1 });
    await agent.start();
    expect(await asked.outcome()).toBe('notSent: The agent stopped before it sent the job');
    await agent.isTidy();
  });
});

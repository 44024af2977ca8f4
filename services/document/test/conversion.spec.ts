import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PDFDocument } from '@cantoo/pdf-lib';
import { execa } from 'execa';
import { AlertRaised } from '#libs/contracts';
import { built } from '#test/built';
import { eventually } from '#test/eventually';
import type { RunningService } from '#test/service';
import { pdfOf, slowPdf } from './fixtures.js';
import { Shop } from './shop.js';

const MAIN = built(join(import.meta.dirname, '../src/main.ts'));

let shop: Shop;

async function attemptsOf({ database }: RunningService, id: string) {
  const [row] = await database.query<{ attempts: number }>(
    'SELECT attempts FROM document WHERE id = $1',
    [id],
  );
  return row.attempts;
}

describe('conversion', () => {
  beforeEach(() => (shop = new Shop()).open());
  afterEach(() => shop.bed.close());

  it('does not start with a sandbox that cannot run', async () => {
    const env = { ...(await shop.environment()), PATH: shop.filesDir };
    const { exitCode, all } = await execa(process.execPath, [MAIN], {
      env,
      all: true,
      reject: false,
    });
    expect([exitCode, all]).toEqual([
      1,
      expect.stringContaining('CONVERT_SANDBOX=bubblewrap does not work'),
    ]);
  });

  it('is done once for each document by two replicas', async () => {
    const [replica] = [await shop.start(), await shop.start()];
    const counts = [1, 2, 3, 4, 5, 6];

    const views = await Promise.all(
      counts.map(async (pages) => shop.customer().add(await pdfOf(Array(pages).fill('a')))),
    );

    expect(views.map(({ pages }) => pages)).toEqual(counts);
    for (const { id } of views) expect(await attemptsOf(replica, id)).toBe(1);
  });

  it("serves others while one customer's files hang, and hands those on when it stops", async () => {
    const replica = await shop.start({ CONVERT_TIME_LIMIT_MS: '600000' });
    const [unlucky, other, slow] = [shop.customer(), shop.customer(), await slowPdf()];
    const hanging = [await unlucky.submit(slow), await unlucky.submit(slow)];

    const { id } = await other.add(await pdfOf(['a']));
    expect((await other.print([id, 1])).impressions).toBe(1);
    expect(await attemptsOf(replica, hanging[0])).toBe(1);
    expect(await attemptsOf(replica, hanging[1])).toBe(0);

    await replica.stop();
    const next = await shop.start({ CONVERT_TIME_LIMIT_MS: '1000' });
    for (const hung of hanging) {
      expect((await unlucky.outcome(hung)).refusal).toMatchObject({ code: 'too_large' });
      expect(await attemptsOf(next, hung)).toBe(1);
    }
  });

  it('keeps a worker for small files while large ones hang or wait', async () => {
    const replica = await shop.start({ PDF_WORKERS: '1', CONVERT_TIME_LIMIT_MS: '600000' });
    const pdf = await PDFDocument.load(await slowPdf());
    pdf.context.register(pdf.context.stream(new Uint8Array(11 * 2 ** 20)));
    const large = await pdf.save();
    const ids = [await shop.customer().submit(large), await shop.customer().submit(large)];

    expect(await shop.customer().add(await pdfOf(['a']))).toMatchObject({ pages: 1 });
    expect(await attemptsOf(replica, ids[0])).toBe(1);
    expect(await attemptsOf(replica, ids[1])).toBe(0);
  });

  it('ends a hung worker and goes on with a new one', async () => {
    // The lease is shorter than the work, and a second replica would take it if it lapsed.
    // The good file has the same limit, within which its new worker must also start.
    const settings = { PDF_WORKERS: '1', CONVERT_TIME_LIMIT_MS: '10000', CONVERT_LEASE_MS: '6000' };
    const [replica] = [await shop.start(settings), await shop.start(settings)];
    const customer = shop.customer();
    const slow = await customer.submit(await slowPdf());
    const good = await customer.submit(await pdfOf(['a']));

    expect((await customer.outcome(slow)).refusal?.message).toMatch(/too much time/);
    expect(await attemptsOf(replica, slow)).toBe(1);
    expect(await customer.outcome(good)).toMatchObject({ pages: 1 });
  });

  it('retries a fault of the disk, then refuses the file and alerts staff', async () => {
    const replica = await shop.start({ CONVERT_RETRY_MS: '1' });
    rmSync(shop.scratchDir, { recursive: true });
    writeFileSync(shop.scratchDir, 'a file where the folder should be');

    const { id, refusal } = await shop.customer().add(await pdfOf(['a']));

    expect(refusal?.message).toMatch(/several tries/);
    expect(await attemptsOf(replica, id)).toBe(3);
    await eventually(() =>
      expect(shop.bed.events(AlertRaised)).toMatchObject([
        { kind: 'conversion_failed', subject: id, message: expect.stringContaining('EEXIST') },
      ]),
    );
  });

  it.each([
    ['tries again', '2', /too much time/],
    ['gives up at the last attempt', '1', /several tries/],
  ])('%s after a replica is killed', async (_outcome, CONVERT_MAX_ATTEMPTS, message) => {
    const env = await shop.environment({
      CONVERT_TIME_LIMIT_MS: '600000',
      CONVERT_LEASE_MS: '60000',
    });
    const child = spawn(process.execPath, [MAIN], {
      env: { ...env, PATH: process.env.PATH },
      stdio: 'inherit',
    });
    const exited = once(child, 'exit');
    const customer = shop.customer();
    let id: string;
    try {
      await eventually(() => fetch(`${env.PUBLIC_URL}healthz`), { timeoutMs: 40_000 });
      id = await customer.submit(await slowPdf());
      // Documents are claimed in order, so by now the slow one is in hand.
      expect(await shop.customer().add(await pdfOf(['a']))).toMatchObject({ pages: 1 });
    } finally {
      child.kill('SIGKILL');
      await exited;
    }

    const replica = await shop.start({ CONVERT_TIME_LIMIT_MS: '300', CONVERT_MAX_ATTEMPTS });
    // The lease runs out. A short one could lapse while its holder was alive but stalled.
    await replica.database.query(
      `UPDATE document SET next_attempt_at = next_attempt_at - interval '60 s' WHERE id = $1`,
      [id],
    );
    expect((await customer.outcome(id)).refusal?.message).toMatch(message);
    expect(await attemptsOf(replica, id)).toBe(2);
  });
});

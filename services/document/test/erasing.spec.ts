import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { AlertCleared, AlertRaised } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { PruneRecords } from '../src/retention/prune-records.js';
import { post } from './shop.js';
import {
  cut,
  end,
  endGrace,
  expire,
  hold,
  pdf,
  plant,
  quoted,
  remove,
  replica,
  shop,
  sql,
  untilErased,
} from './retention-bed.js';

describe('erasing', () => {
  it('comes back after a grace for what was written behind it', async () => {
    const customer = shop.customer();
    const upload = await customer.start(pdf.length);
    await post(upload, pdf);
    await customer.complete(upload.id);
    const { id } = await customer.outcome(upload.id);
    const { fileId } = await customer.print([id, 1]);
    await remove(customer, id);

    expect((await post(upload, pdf)).status).toBe(204);
    plant(join(shop.filesDir, 'documents', id, 'small-1.jpg'));
    plant(join(shop.filesDir, 'print-files', fileId, 'small-1.jpg'));
    // As if a quote and a reprint had read their sources just before the deletion.
    const [lateFile, lateCut] = [randomUUID(), randomUUID()];
    await sql(
      `INSERT INTO print_file (id, app_id, open_id, recipe, document_ids, cut_from, duplex, impressions, blank_pages)
       VALUES ($1, '', '', '', $2, NULL, false, 1, '{}'), ($3, NULL, NULL, NULL, NULL, $4, false, 1, '{}')`,
      ...[lateFile, [id], lateCut, fileId],
    );
    plant(join(shop.filesDir, 'print-files', lateFile, `${lateFile}.pdf`));
    await eventually(async () => {
      const waits = await sql(
        'SELECT extract(minute FROM due_at - created_at)::int AS minutes FROM erasure WHERE id = $1',
        id,
      );
      expect(waits).toEqual([{ minutes: 45 }]);
    });

    await endGrace(id, fileId);
    await untilErased(id, fileId, lateFile);
    const live = 'SELECT FROM print_file WHERE id = ANY($1) AND deleted_at IS NULL';
    expect(await sql(live, [lateFile, lateCut])).toEqual([]);
  });

  it('goes past a file that cannot be erased, tells staff, and finishes when it can', async () => {
    const { customer, ids, id, fileId } = await quoted(2);
    const obstacle = dirname(plant(join(shop.filesDir, 'uploads', id, 'in the way')));

    expect(await remove(customer, id)).toMatchObject({ code: 'deletion_unfinished' });
    expect(await customer.get(id)).toMatchObject({ code: 'document_deleted' });
    await expire(ids[1]);
    await untilErased(ids[1], fileId);
    expect(shop.bed.events(AlertRaised)).toEqual([]);

    await sql('UPDATE erasure SET failures = 7, due_at = now() WHERE id = $1', id);
    await eventually(() => {
      expect(shop.bed.events(AlertRaised)[0]).toMatchObject({
        kind: 'erasure_failed',
        message: expect.stringMatching(`${id}.*EISDIR`),
      });
    });

    rmSync(obstacle, { recursive: true });
    await sql('UPDATE erasure SET due_at = now() WHERE id = $1', id);
    await untilErased(id);
    await eventually(() =>
      expect(shop.bed.events(AlertCleared)).toMatchObject([{ kinds: ['erasure_failed'] }]),
    );
  });
});

describe('records', () => {
  const prune = async (marker: string) => {
    await eventually(async () => {
      replica.app.get(PruneRecords).wake();
      expect(await sql('SELECT FROM document WHERE id = $1', marker)).toEqual([]);
    });
  };
  const age = async (ids: string[]) => {
    const aged = `created_at = created_at - interval '25 hours', deleted_at = deleted_at - interval '25 hours'`;
    await sql(
      `UPDATE hold SET ended_at = ended_at - interval '25 hours' WHERE file_id = ANY($1)`,
      ids,
    );
    for (const table of ['print_file', 'document']) {
      await sql(`UPDATE ${table} SET ${aged} WHERE id = ANY($1)`, ids);
    }
  };

  it('count against the allowance for a day, and stay while they are needed', async () => {
    const [spent, held, unerased] = [await quoted(), await quoted(), await quoted()];
    await cut(spent.fileId);
    await end(spent.fileId, spent.orderNo);
    await hold(held.fileId, held.orderNo);
    for (const { customer, id } of [spent, held, unerased]) await remove(customer, id);
    const busy = shop.customer();
    const uploads = await Promise.all(Array.from({ length: 20 }, () => busy.start(10)));
    for (const { id } of uploads) await remove(busy, id);
    await endGrace(spent.id, spent.fileId, held.id, ...uploads.map(({ id }) => id));

    await age([spent, held, unerased].flatMap(({ id, fileId }) => [id, fileId]));
    await prune(spent.id);

    expect(await busy.tryStart(10)).toMatchObject({ code: 'too_many_documents' });
    expect(await unerased.customer.get(unerased.id)).toMatchObject({ code: 'document_deleted' });
    expect(await sql('SELECT FROM print_file WHERE $1 IN (id, cut_from)', spent.fileId)).toEqual(
      [],
    );
    await eventually(async () => {
      expect(await sql('SELECT FROM hold WHERE file_id = $1', spent.fileId)).toEqual([]);
    });
    await end(held.fileId, held.orderNo);
    await untilErased(held.fileId);
  });
});

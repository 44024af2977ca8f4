import { randomUUID } from 'node:crypto';
import { Refusal } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { post } from './shop.js';
import {
  cut,
  DAY_MS,
  end,
  endGrace,
  expire,
  expiryOf,
  FILE_DELETED,
  hold,
  preview,
  quoted,
  remove,
  replica,
  shop,
  sign,
  sql,
  storedOf,
  untilErased,
  untilSwept,
  untilWaiting,
} from './retention-bed.js';

describe('deleting on request', () => {
  it('erases a document and all that was made of it before answering, and nothing else', async () => {
    const { customer, ids, id, file, fileId } = await quoted(2);
    const other = await customer.print([ids[1], 1]);
    const rest = await cut(fileId);
    await preview(customer, 'documentId', id);
    await preview(customer, 'fileId', fileId);
    const neighbours = storedOf(ids[1], other.fileId);
    expect(storedOf(id, fileId)).toHaveLength(8);

    expect(await remove(customer, id)).toMatchObject({ keptForOrders: [] });
    expect(storedOf(id, fileId)).toEqual([]);
    expect(storedOf(ids[1], other.fileId)).toEqual(neighbours);
    expect((await fetch(file.url)).status).toBe(404);
    expect(await customer.get(id)).toMatchObject({ code: 'document_deleted' });
    expect(await sign(fileId)).toMatchObject({ code: 'file_not_found' });
    expect(await sign(rest.fileId)).toMatchObject({ code: 'file_not_found' });
    expect(await hold(fileId, 'late')).toMatchObject(FILE_DELETED);
    expect(await remove(customer, id)).toMatchObject({ keptForOrders: [] });
  });

  it('blanks what is personal', async () => {
    const customer = shop.customer();
    const { id } = await customer.add(Buffer.from('%PDF-1.7 broken'), '病历.pdf');
    await sql(`UPDATE document SET notices = '[{"names": ["secret"]}]' WHERE id = $1`, id);
    await remove(customer, id);

    expect(
      await sql('SELECT name, notices, refusal_message FROM document WHERE id = $1', id),
    ).toEqual([{ name: '', notices: [], refusal_message: '' }]);
    expect(storedOf(id)).toEqual([]);
  });

  it("finds nothing that is another customer's or was never there", async () => {
    const { customer, id, fileId, orderNo } = await quoted();
    await hold(fileId, orderNo);

    for (const stranger of [shop.customer(), shop.customer('wx-other', customer.identity.openId)]) {
      expect(await remove(stranger, id)).toMatchObject({ code: 'document_not_found' });
      expect(await remove(stranger, orderNo, 'orderNo')).toMatchObject({ code: 'order_not_found' });
    }
    for (const text of [randomUUID(), '', '../..', 'a\0b']) {
      expect(await remove(customer, text)).toMatchObject({ code: 'document_not_found' });
      expect(await remove(customer, text, 'orderNo')).toMatchObject({ code: 'order_not_found' });
      expect(await hold(text, orderNo)).toMatchObject(FILE_DELETED);
      await end(text, 'gone');
    }
    expect(await customer.get(id)).toHaveProperty('document');
  });

  it('keeps a held print file whole until the last of its orders ends', async () => {
    const { customer, ids, file, fileId } = await quoted(2);
    for (const orderNo of ['K1', 'K1', 'K2']) await hold(fileId, orderNo);

    expect(await remove(customer, 'K1', 'orderNo')).toMatchObject({ keptForOrders: ['K1', 'K2'] });
    expect(storedOf(...ids)).toEqual([]);
    expect(await hold(fileId, 'K1')).not.toBeInstanceOf(Refusal);
    expect(await hold(fileId, 'K3')).toMatchObject(FILE_DELETED);

    await end(fileId, 'K1');
    await endGrace(...ids);
    expect(await remove(customer, 'K1', 'orderNo')).toMatchObject({ keptForOrders: ['K2'] });
    expect((await customer.download(file)).bytes).toEqual(file.bytes);
    const rest = await customer.download(await cut(fileId));

    await end(fileId, 'K2');
    await untilErased(fileId);
    expect(await sign(rest.fileId)).toMatchObject({ code: 'file_not_found' });
    expect(await hold(fileId, 'K2')).toMatchObject(FILE_DELETED);
  });
});

describe('expiry', () => {
  it('deletes what was never ordered, and uploads that were never completed', async () => {
    const { customer, id, fileId } = await quoted();
    const [abandoned, recent] = [await customer.start(10), await customer.start(10)];
    for (const upload of [abandoned, recent]) await post(upload, Buffer.from('x'));

    await expire(id, abandoned.id);
    await untilErased(id, fileId, abandoned.id);
    expect(await customer.complete(abandoned.id)).toMatchObject({ code: 'document_deleted' });
    expect(storedOf(recent.id)).toHaveLength(1);
  });

  it('waits for the order, and then counts from its end, however often that is told', async () => {
    const { customer, ids, id, file, fileId, orderNo } = await quoted(2);
    await hold(fileId, orderNo);
    await expire(...ids);
    await untilSwept();
    expect(await customer.get(id)).toHaveProperty('document');

    const endedAt = new Date();
    await end(fileId, orderNo, endedAt);
    await end(fileId, orderNo, endedAt);
    await end(fileId, 'earlier', new Date(endedAt.getTime() - 60_000));
    for (const each of ids) expect(+(await expiryOf(customer, each))).toBe(+endedAt + DAY_MS);
    expect((await customer.download(file)).bytes).toEqual(file.bytes);

    await expire(id);
    await untilErased(id, fileId);
    expect(await customer.get(ids[1])).toHaveProperty('document');
  });

  it('is not held up by a hold that arrives after its own end', async () => {
    const { id, fileId, orderNo } = await quoted();
    await end(fileId, orderNo);
    await hold(fileId, orderNo);
    await expire(id);

    await untilErased(id, fileId);
    expect(await hold(fileId, orderNo)).toMatchObject(FILE_DELETED);
  });
});

describe('a hold and a deletion at once', () => {
  it.each([
    ['hold', { keptForOrders: ['R1'] }, { $typeName: expect.any(String) }, 'url'],
    ['deletion', { keptForOrders: [] }, FILE_DELETED, 'code'],
  ])('agree when the %s gets the lock first', async (first, deleted, held, signed) => {
    const { customer, id, fileId } = await quoted();
    const requests = [() => hold(fileId, 'R1'), () => remove(customer, id)];
    const answers: Promise<unknown>[] = [];
    await replica.database.transaction(async (tx) => {
      await tx.query('SELECT FROM document WHERE id = $1 FOR UPDATE', [id]);
      for (const [place, index] of (first === 'hold' ? [0, 1] : [1, 0]).entries()) {
        answers[index] = requests[index]();
        await untilWaiting(tx, place + 1);
      }
    });

    expect(await Promise.all(answers)).toMatchObject([held, deleted]);
    expect(await sign(fileId)).toHaveProperty(signed);
  });

  it('leave every order that got its hold with its file, across replicas', async () => {
    for (let round = 0; round < 6; round++) {
      const { customer, ids, file } = await quoted(2);
      const files = [file, await customer.print([ids[1], 1], [ids[0], 1])];
      const deleting = () => (round % 2 ? [expire(ids[0])] : ids.map((id) => remove(customer, id)));
      const early = round % 3 === 0 ? deleting() : [];
      const holds = files.map(({ fileId }) => hold(fileId, fileId));
      await Promise.all([...early, ...deleting(), ...holds]);
      await untilSwept();

      for (const [index, { fileId }] of files.entries()) {
        const isHeld = !((await holds[index]) instanceof Refusal);
        expect(await sign(fileId)).toHaveProperty(isHeld ? 'url' : 'code');
        await eventually(() => expect(storedOf(fileId)).toHaveLength(isHeld ? 2 : 0));
      }
    }
  });
});

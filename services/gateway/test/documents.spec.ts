import { setTimeout } from 'node:timers/promises';
import { Documents, DocumentStatus, PreviewSize, Refusal, toTimestamp } from '#libs/contracts';
import { expectProblem } from '#test/problem';
import { bed, customer, get, post, send, useGateway } from './customer-api.js';

useGateway();

describe('a document', () => {
  const drawn = { pages: 9, previews: [{ page: 1, url: 'https://files.test/1.jpg' }] };
  const preview = jest.fn(() => drawn);
  beforeAll(() => bed.answer(Documents.preview, preview));

  it('shows its format, colour, notices and end', async () => {
    const notices = [{ code: 'fonts_replaced', message: 'Replaced.', names: ['宋体'] }];
    const facts = { id: 'd', name: 'a.doc', pages: 3, format: 'word', colourPages: [2], notices };
    await bed.answer(Documents.getDocument, () => ({
      document: { ...facts, status: DocumentStatus.READY, expiresAt: toTimestamp(new Date(0)) },
    }));

    expect(await get('/v1/documents/d')).toEqual({
      ...facts,
      status: 'ready',
      expiresAt: '1970-01-01T00:00:00.000Z',
    });
  });

  it.each([
    ['documents/x/previews', 'documentId', 1, 6, PreviewSize.SMALL],
    ['print-files/x/previews?from=7&count=12&size=large', 'fileId', 7, 12, PreviewSize.LARGE],
  ])('is previewed at %s', async (path, subject, firstPage, count, size) => {
    expect(await get(`/v1/${path}`)).toEqual(drawn);
    expect(preview.mock.calls).toMatchObject([
      [{ customer, subject: { case: subject, value: 'x' }, firstPage, count, size }],
    ]);
  });

  it.each([
    ['from=0', 'from must be a whole number'],
    ['from=one', 'from must be a whole number'],
    ['from=1&from=2', 'from must be a whole number'],
    ['count=13', 'count must be a whole number from 1 to 12'],
    ['count=', 'count must be a whole number from 1 to 12'],
    ['size=huge', 'size must be one of small, large'],
    ['page=2', 'page is not a known field'],
  ])('is not previewed with ?%s', async (query, cause) => {
    await expectProblem(send(`/v1/documents/x/previews?${query}`), 400, 'invalid_request', cause);
    expect(preview).not.toHaveBeenCalled();
  });

  it.each([
    ['documents/x', 'documentId'],
    ['orders/x/files', 'orderNo'],
  ])('is deleted at %s, which says what is kept', async (path, subject) => {
    const deleteFiles = jest.fn(() => ({ keptForOrders: ['SV1'] }));
    await bed.answer(Documents.deleteFiles, deleteFiles);

    const response = await send(`/v1/${path}`, 'DELETE');

    expect([response.status, await response.json()]).toEqual([200, { keptForOrders: ['SV1'] }]);
    expect(deleteFiles.mock.calls).toMatchObject([
      [{ customer, subject: { case: subject, value: 'x' } }],
    ]);
  });
});

it('waits longer for the file store than for an ordinary call', async () => {
  const late = <T>(answer: T) => setTimeout(5_500, answer);
  const document = {
    id: 'd',
    status: DocumentStatus.CONVERTING,
    expiresAt: toTimestamp(new Date(0)),
  };
  await bed.answer(Documents.startUpload, () => late({ id: 'd', url: 'https://files.test' }));
  await bed.answer(Documents.completeUpload, () => late({ document }));
  await bed.answer(Documents.deleteFiles, () => late({ keptForOrders: [] }));

  const responses = await Promise.all([
    post('/v1/documents', { name: 'a', sizeBytes: 1 }),
    post('/v1/documents/d/complete', {}),
    send('/v1/documents/d', 'DELETE'),
    send('/v1/orders/x/files', 'DELETE'),
  ]);

  expect(responses.map(({ status }) => status)).toEqual([201, 200, 200, 200]);
});

it('lets the document service say that a file is empty', async () => {
  await bed.answer(Documents.startUpload, () => Refusal.invalid('empty_file', 'It is empty.'));
  await expectProblem(await post('/v1/documents', { name: 'a', sizeBytes: 0 }), 400, 'empty_file');
});

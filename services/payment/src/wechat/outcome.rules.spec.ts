import { judgeErrorReply } from './outcome.rules.js';

it.each([
  [400, 'PARAM_ERROR', 'refused'],
  [401, 'SIGN_ERROR', 'refused'],
  [403, 'NOT_ENOUGH', 'refused'],
  [404, 'ORDER_NOT_EXIST', 'refused'],
  [429, 'FREQUENCY_LIMITED', 'unknown'],
  [500, 'SYSTEM_ERROR', 'unknown'],
  [200, 'SUCCESS', 'unknown'],
])('takes %d %s as %s', (status, code, kind) => {
  expect(judgeErrorReply({ status, code }).kind).toBe(kind);
});

it('keeps the reason to one short line', () => {
  const { reason } = judgeErrorReply({ status: 400, code: 'X', message: 'a\n\0'.repeat(500) });
  expect(reason).toMatch(/^X \([a ]{197}$/);
});

import { summariseError } from './log.js';

it('logs an error without the request or the parameters that it carries', () => {
  const error = Object.assign(new Error('failed'), { code: 'E1', parameters: ['hunter2'] });

  expect(summariseError(error)).toMatchObject({ type: 'Error', message: 'failed', code: 'E1' });
  expect(JSON.stringify(summariseError(error))).not.toContain('hunter2');
});

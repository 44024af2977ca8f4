import { PrinterCondition } from '#libs/contracts';
import { type PrinterNews, readQueue, unavailableReason } from './printer.rules.js';

const news: PrinterNews = {
  queueName: 'front',
  heartbeatAgeMs: 90_000,
  queues: [
    { name: 'back', condition: 'no_pdf' },
    { name: 'front', condition: 'ready' },
  ],
};

it.each([
  ['ready, by a heartbeat that is just young enough', news, undefined],
  ['with an old heartbeat', { ...news, heartbeatAgeMs: 90_001 }, 'offline'],
  ['never heard of', { ...news, heartbeatAgeMs: null, queues: [] }, 'offline'],
  ['without a PDF interpreter', { ...news, queueName: 'back' }, 'no_pdf'],
  ['on a queue that the agent lacks', { ...news, queueName: 'side' }, 'not_set_up'],
  ['bound to no agent', undefined, 'not_set_up'],
])('judges a printer %s', (_case, given, reason) => {
  expect(unavailableReason(given, 90_000)).toBe(reason);
});

it.each([
  [PrinterCondition.NO_PAPER, 'no_paper'],
  [PrinterCondition.UNSPECIFIED, 'fault'],
  [99, 'fault'],
])('reads the condition %d as %s', (condition, name) => {
  expect(readQueue({ queueName: 'front', condition })).toEqual({ name: 'front', condition: name });
});

import { PrinterCondition, PrinterDriver } from '#libs/contracts';
import { readQueues, statusOf } from './queue.rules.js';

const status = {
  queueName: '前台',
  condition: PrinterCondition.READY,
  driver: PrinterDriver.CUPS,
  capabilities: { papers: ['A3', 'A4'], colour: true, duplex: false },
  supplies: [{ name: 'Black', percent: 0 }, { name: 'Drum' }],
};

it.each([
  [PrinterCondition.NO_PAPER, 'no_paper'],
  [PrinterCondition.UNSPECIFIED, 'fault'],
  [99, 'fault'],
])('reads the condition %d as %s', (condition, name) => {
  expect(readQueues([{ ...status, condition }])).toMatchObject([{ condition: name }]);
});

it('gives back what it has read', () => {
  expect(readQueues([status]).map(statusOf)).toEqual([status]);
});

it('keeps only known papers, in one order, and bounds what a printer says of itself', () => {
  const [queue] = readQueues([
    {
      ...status,
      capabilities: { ...status.capabilities, papers: ['A4', 'B5', 'A3', 'A4'] },
      supplies: Array(20).fill({ name: `墨\u0000${'x'.repeat(50)}`, percent: 101 }),
      detail: `a\nb${'c'.repeat(500)}`,
    },
  ]);

  expect(queue.capabilities.papers).toEqual(['A3', 'A4']);
  expect(queue.supplies).toEqual(Array(8).fill({ name: `墨 ${'x'.repeat(22)}` }));
  expect(queue.detail).toBe(`a b${'c'.repeat(157)}`);
});

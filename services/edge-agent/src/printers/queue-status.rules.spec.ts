import { MAX_DETAIL_LENGTH, MAX_SUPPLIES_PER_QUEUE, MAX_SUPPLY_NAME_LENGTH } from '#libs/contracts';
import { describeQueue } from './queue-status.rules.js';

it("cuts a printer's texts to one line of whole characters, within the limits", () => {
  const stem = 'x'.repeat(MAX_SUPPLY_NAME_LENGTH - 1);
  const { supplies, detail } = describeQueue('ipp', {
    condition: 'fault',
    idle: true,
    supplies: Array(50).fill({ name: `${stem}🖨` }),
    detail: `a\r\n\u001b${'b'.repeat(500)}`,
  });

  expect(supplies).toEqual(Array(MAX_SUPPLIES_PER_QUEUE).fill({ name: stem }));
  expect(detail).toBe('a '.padEnd(MAX_DETAIL_LENGTH, 'b'));
});

import { join } from 'node:path';
import colors from 'picocolors';
import type { Stack } from './stack.js';

/** Where to click and what to type once the stack is ready. */
export function welcome(stack: Stack, home: string): string {
  const codes = (machines: readonly { code: string }[]): string =>
    machines.map(({ code }) => code).join('  ');
  const rows = [
    ['Customer API', colors.cyan(stack.customerAppUrl)],
    ['  login code', 'user:<any name>'],
    ['  printers', codes(stack.printers)],
    ['  arcade', codes(stack.boards)],
    ['Staff API', colors.cyan(stack.consoleUrl)],
    ['  token', stack.adminToken],
    ['Pay an order', `POST ${stack.sandboxUrl}/sandbox/pay {"package": "…"}`],
    ['MQTT broker', stack.mqttUrl],
    ['All details', join(home, 'stack.json')],
    ['Logs', join(home, 'logs')],
  ] as const;

  return [
    '',
    colors.bold(colors.green('ScanVend is ready.')),
    '',
    ...rows.map(([label, value]) => `  ${label.padEnd(14)}${value}`),
    '',
    'Press Ctrl-C to stop.',
  ].join('\n');
}

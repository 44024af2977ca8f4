import { MERCHANT } from '../../cli/src/demo/demo-data.js';
import { Client } from '../../services/admin/test/office.js';
import { stack, useStack } from './demo-stack/stack.js';

useStack();

it('runs the services in one process', () => {
  expect(Object.keys(stack.pids)).toContain('fleet');
});

it('keeps, in its bundle, the nested rules that one request takes from another', async () => {
  const owner = new Client(stack.adminUrl, stack.adminToken);
  const printer = { kind: 'printer', name: 'New', storeId: 'store-a', appId: MERCHANT.appId };
  const binding = { agentId: 'edge-agent-a', queueName: 'new' };
  const prices = [{ paper: 'a3', colour: false, duplex: false, priceFen: 40 }];

  expect(
    await owner.put('machines/new', { ...printer, ...binding, sidePriceFen: 20, prices }),
  ).toMatchObject({
    status: 400,
    body: { detail: expect.stringContaining('prices.0.paper must be one of A3, A4') },
  });
});

await import('./demo-stack/sales.scenarios.js');
await import('./demo-stack/before-payment.scenarios.js');

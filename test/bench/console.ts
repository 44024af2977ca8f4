// Times the console's lists, the order page and the overview. docs/staff-orders.md has the method.
import Table from 'cli-table3';
import type { StaffClient } from '../console/staff-client.js';
import { type Business, openBusiness } from './console-business.js';
import { writeHistory } from './console-history.js';
import { type Listed, type Probe, probesOf } from './console-probes.js';
import { median } from './statistics.js';
import { withTestPostgres } from './test-postgres.js';

const LIMIT_MS = 300;
const RUNS = 7;
const ORDERS = 200_000;

await withTestPostgres(async () => {
  const business = await openBusiness();
  try {
    console.log(`Installed ${business.machines.length} machines. Writing ${ORDERS} orders.`);
    await writeHistory(business, ORDERS);
    await measure(business);
  } finally {
    await business.close();
  }
});

async function measure(business: Business) {
  const { staff } = business;
  const { paths } = (await (await fetch(`${business.url}/docs-json`)).json()) as { paths: object };
  const rows = new Map<string, string[]>();
  const slow: string[] = [];

  for (const [column, [role, api]] of Object.entries(staff).entries()) {
    const isOpen = (path: string) => {
      const route = path
        .split('?')[0]
        .replace(/^orders\/.*/, 'orders/{orderNo}')
        .replace(/wallet-\d+/, '{id}');
      return paths[`/admin/v1/${route}`].get['x-roles'].includes(role);
    };
    for (const probe of await probesOf(business, api, isOpen)) {
      const times = await time(api, probe);
      const worst = Math.max(...times);
      const [name] = probe;
      const row = rows.get(name) ?? Object.keys(staff).map(() => '');
      rows.set(name, row.with(column, `${median(times)} / ${worst}`));
      if (worst > LIMIT_MS) slow.push(`${name}, as ${role}`);
    }
  }

  const head = ['Median / worst ms', ...Object.keys(staff)];
  const table = new Table({ head, style: { head: [], border: [], compact: true } });
  table.push(...[...rows].map(([name, cells]) => [name, ...cells]));
  console.log(table.toString());
  if (slow.length > 0) {
    console.error(`Over ${LIMIT_MS} ms:\n${slow.join('\n')}`);
    process.exitCode = 1;
  }
}

/** Every request counts, the first too. */
async function time(api: StaffClient, [name, path, findsNothing = false]: Probe) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    const reply = await api.get<Partial<Listed> & { unavailable?: string[] }>(`/${path}`);
    times.push(Math.round(performance.now() - start));
    if (reply.unavailable?.length || (reply.items && (reply.items.length === 0) !== findsNothing)) {
      throw new Error(
        `"${name}" did not find what it should: ${JSON.stringify(reply).slice(0, 500)}`,
      );
    }
  }
  return times;
}

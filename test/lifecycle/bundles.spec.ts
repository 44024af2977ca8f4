// A bundle renames classes and moves code, and an API's description depends on both.
import { join } from 'node:path';
import { execa } from 'execa';
import { describeService } from '#libs/service';
import { built } from '#test/built';
import { eventually } from '#test/eventually';
import { freePort } from '#test/ports';
import { TestBed } from '#test/service';
import { admin } from '../../services/admin/src/index.js';
import { gateway } from '../../services/gateway/src/index.js';

let bed: TestBed;
beforeAll(async () => (bed = await TestBed.create()));
afterAll(() => bed.close());

it.each([gateway, admin])('the built $name describes the API of its source', async (service) => {
  const PORT = String(await freePort());
  const env = { ...(await bed.environmentOf(service)), PORT, SESSION_KEY: 'a7'.repeat(32) };
  const main = built(join(import.meta.dirname, `../../services/${service.name}/src/main.ts`));
  const child = execa(process.execPath, [main], { env, reject: false });
  const get = (path: string) => fetch(`http://127.0.0.1:${PORT}${path}`);

  try {
    const served = await eventually(() => get('/docs-json'), { timeoutMs: 50_000 });

    expect(await served.json()).toEqual(JSON.parse(JSON.stringify(await describeService(service))));
    expect(await (await get('/docs/swagger-ui.css')).text()).toContain('.swagger-ui');
  } finally {
    child.kill('SIGKILL');
    await child;
  }
});

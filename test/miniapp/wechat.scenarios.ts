import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { execa } from 'execa';
import { makePdf } from '#test/pdf';
import { npmRun, START_TIMEOUT_MS } from '#test/stack';
import { tempDir } from '#test/temp';
import { BUILT_FOR, type Person, wechatCalls } from './wechat-calls.js';
import { WeChatPhone } from './wechat-phone.js';
import { board, coinsOut, printer, world } from './world.js';

const APP = join(import.meta.dirname, '../../apps/miniapp');
const BUNDLE = join(APP, 'dist/weapp');
const fromApp = createRequire(join(APP, 'package.json'));

let files: string[];

async function build() {
  // Without short-lived.cjs, which would slow so long a job.
  const env = { GATEWAY_URL: BUILT_FOR, NODE_OPTIONS: '' };
  const { exitCode, all } = await npmRun('build:weapp', [], env);
  if (exitCode !== 0) throw new Error(all);
  files = readdirSync(BUNDLE, { recursive: true, encoding: 'utf8' }).filter((name) =>
    statSync(join(BUNDLE, name)).isFile(),
  );
}

const read = (name: string) => readFileSync(join(BUNDLE, name), 'utf8');
const ending = (suffix: string) => files.filter((name) => name.endsWith(suffix));

it("has the client's types in step with the gateway's OpenAPI document", async () => {
  const output = join(tempDir('types'), 'schema.d.ts');
  const env = { GATEWAY_URL: world.stack.gatewayUrl, SCHEMA_FILE: output };
  await execa('npm', ['run', 'generate'], { cwd: APP, env });

  expect(readFileSync(join(APP, 'src/api/schema.d.ts'), 'utf8')).toBe(readFileSync(output, 'utf8'));
});

describe('the WeChat bundle', () => {
  beforeAll(build, 2 * START_TIMEOUT_MS);

  it('is under 2 MB', () => {
    const bytes = files.reduce((sum, name) => sum + statSync(join(BUNDLE, name)).size, 0);
    expect(files).toContain('app.json');
    expect(bytes).toBeLessThan(2_000_000);
  });

  it("has templates and styles that WeChat's compilers accept", () => {
    const { wxmlToJs, wxssToJs } = fromApp('miniprogram-compiler');
    const templates = wxmlToJs(BUNDLE, { maxBuffer: 1e8 });

    for (const page of JSON.parse(read('app.json')).pages)
      expect(templates).toContain(`${page}.wxml`);
    expect(wxssToJs(BUNDLE, { maxBuffer: 1e8 })).toContain('pay-bar');
  });

  it('has only syntax that old phones can parse', () => {
    const { parse } = fromApp('acorn');
    expect(ending('.js').length).toBeGreaterThan(7);
    for (const name of ending('.js')) parse(read(name), { ecmaVersion: 2015, sourceFile: name });
  });

  it('has nothing of the sandbox', () => {
    expect(ending('.js').filter((name) => /sandbox|user:/.test(read(name)))).toEqual([]);
  });

  describe('has scripts that, on a stand-in for WeChat,', () => {
    let phone: WeChatPhone;
    const start = (person: Person) =>
      (phone = new WeChatPhone(BUNDLE, wechatCalls(world.stack, person)));

    afterEach(() => {
      phone.close();
    });

    it('scan a mini-program code, and buy coins after a cancelled payment', async () => {
      const { code } = board();
      const before = await coinsOut();
      start({
        name: 'player',
        cancels: 1,
        scans: { result: '*', path: `pages/machine/index?scene=${code}` },
      });
      phone.open('/pages/home/index');
      await phone.tap('扫一扫');
      await phone.tap('¥10');
      await phone.expectText('已取消支付');
      await phone.tap('¥10');

      await phone.expectText('已出币 10 枚 再买一些');
      expect(await coinsOut()).toBe(before + 10);
      expect(await (await world.stack.logIn('player')).api.get('/v1/orders')).toMatchObject({
        items: [{ delivered: 10 }],
      });
    });

    it('open an ordinary link, and print from a chat and the album', async () => {
      start({ name: 'student', file: await makePdf({ pages: 2 }) });
      phone.open(
        `/pages/machine/index?q=${encodeURIComponent(`https://example.com/m/${printer(2).code}`)}`,
      );
      await phone.tap('聊天文件');
      await phone.expectText('2 面 · 2 张纸');
      await phone.tap('相册');
      await phone.expectText('4 面 · 4 张纸');
      await phone.tap('支付并打印');

      await phone.expectText('4 面已打印完成');
      expect(await world.stack.printouts(2)).toEqual([4]);
    });
  });
});

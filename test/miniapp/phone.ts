import { join } from 'node:path';
import type { BrowserContext, Locator, Page } from 'playwright-core';
import { eventually } from '#test/eventually';
import type { RunningStack } from '#test/stack';

const WAIT_MS = 30_000;

/** One customer with the web build, who finds things by what they are called. */
export class Phone {
  page!: Page;
  /** Uncaught errors, and requests to anything but the stack. */
  readonly faults: string[] = [];
  private userName = '';

  constructor(
    readonly context: BrowserContext,
    private readonly stack: RunningStack,
    private readonly language?: 'en',
  ) {
    context.setDefaultTimeout(WAIT_MS);
    context.on('weberror', (error) => this.faults.push(String(error.error().stack)));
    context.on('request', (request) => {
      const url = request.url();
      if (!/^(blob:|data:|http:\/\/127\.0\.0\.1:)/.test(url)) this.faults.push(url);
      if (url.endsWith('/v1/sessions'))
        this.userName = request.postDataJSON().code.slice('user:'.length);
    });
  }

  /** Closes the app, and starts it afresh. Only the phone's storage is kept. */
  async open(route = '/pages/home/index') {
    await this.page?.close();
    this.page = await this.context.newPage();
    await this.page.goto(`${this.stack.customerAppUrl}${this.language ? '?lang=en' : ''}#${route}`);
  }

  scan(code: string) {
    return this.open(
      `/pages/machine/index?q=${encodeURIComponent(`https://example.com/m/${code}`)}`,
    );
  }

  get screen() {
    return this.page.getByRole('main');
  }

  card(name: string) {
    return this.screen.getByRole('region', { name, exact: true });
  }

  button(name: string | RegExp, within: Page | Locator = this.page) {
    return within.getByRole('button', { name, exact: true });
  }

  tap(name: string | RegExp, within?: Locator) {
    return this.button(name, within).first().click();
  }

  choose(name: string, within = this.screen) {
    return within.getByRole('radio', { name, exact: true }).click();
  }

  async pick(source: string, ...files: { name: string; buffer: Buffer }[]) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.tap(source)]);
    await chooser.setFiles(
      files.map((file) => ({ ...file, mimeType: 'application/octet-stream' })),
    );
  }

  expectText(text: string | RegExp, within: Locator = this.screen) {
    const check = async () => expect((await within.innerText()).replace(/\s+/g, ' ')).toMatch(text);
    return eventually(check, { timeoutMs: WAIT_MS, intervalMs: 100 });
  }

  /** The same customer, through the API. */
  customer() {
    return this.stack.logIn(this.userName);
  }

  async orders() {
    return (
      await (await this.customer()).api.get<{ items: Record<string, unknown>[] }>('/v1/orders')
    ).items;
  }

  /** Saves a picture if `SCREENSHOTS_DIR` is set. */
  async shoot(name: string) {
    const dir = process.env.SCREENSHOTS_DIR;
    if (!dir) return;
    await this.page.waitForFunction(() => {
      const pictures = [...document.querySelectorAll('img')];
      return pictures.every((picture) => picture.complete);
    });
    await this.page.screenshot({ path: join(dir, `${name}.png`), animations: 'disabled' });
  }
}

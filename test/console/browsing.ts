import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { eventually } from '#test/eventually';
import type { StaffClient } from './staff-client.js';

export type Role = 'platform_admin' | 'tenant_owner' | 'finance' | 'store_clerk' | 'reseller';

export interface DeskOptions {
  readonly phone?: boolean;
  readonly language?: 'en';
  /** The tenant that a platform admin has chosen. */
  readonly tenantId?: string;
}

type Name = string | RegExp;

const WAIT_MS = 20_000;

/** One member of staff at the console, who finds things by what they are called. */
export class Desk {
  /** Uncaught errors, breaches of the content security policy, and requests to other hosts. */
  readonly faults: string[] = [];

  constructor(
    readonly page: Page,
    readonly api: StaffClient,
    private readonly consoleUrl: string,
  ) {
    page.setDefaultTimeout(WAIT_MS);
    page.on('pageerror', (error) => this.faults.push(String(error.stack)));
    page.on('console', (message) => {
      // The router catches a page that throws, so that is seen only here.
      if (/Content Security Policy|React Router caught/.test(message.text()))
        this.faults.push(message.text());
    });
    page.on('request', (request) => {
      if (!/^(blob:|data:|http:\/\/127\.0\.0\.1:)/.test(request.url()))
        this.faults.push(request.url());
    });
  }

  async open(path: string) {
    await this.page.goto(this.consoleUrl + path.slice(1));
  }

  /** The address within the console, with its query. */
  get path() {
    return this.page.url().slice(this.consoleUrl.length - 1);
  }

  get screen() {
    return this.page.getByRole('main');
  }

  /** The topmost one. */
  get dialog() {
    return this.page.getByRole('dialog').last();
  }

  row(text: Name, within: Locator = this.screen) {
    return within.getByRole('row').filter({ hasText: text });
  }

  button(name: Name, within: Page | Locator = this.page) {
    return within.getByRole('button', { name, exact: true });
  }

  click(name: Name, within?: Locator) {
    return this.button(name, within).click();
  }

  /** Follows an entry of the main menu. */
  async go(name: Name) {
    const opener = this.button(/^(菜单|Menu)$/);
    const link = this.page.getByRole('navigation').getByRole('link', { name, exact: true });
    await opener.or(link).first().waitFor();
    if (await opener.isVisible()) await opener.click();
    const path = await link.getAttribute('href');
    await link.click();
    await this.page.waitForURL(({ pathname }) => pathname === path);
  }

  field(label: Name, within: Locator = this.dialog) {
    return within.getByLabel(label, { exact: true });
  }

  /** Fills the dialog's fields by their labels. */
  async fill(fields: Record<string, string>, within?: Locator) {
    for (const [label, value] of Object.entries(fields))
      await this.field(label, within).fill(value);
  }

  /** Picks an option of a `Select` or a picker, in the dialog unless told where. */
  async select(label: Name, option: Name, within: Locator = this.dialog) {
    const box = within.getByRole('combobox', { name: label });
    await box.click();
    if (typeof option === 'string' && (await box.isEditable())) await box.fill(option);
    const list = this.page.locator('.ant-select-dropdown:visible');
    await list.locator('.ant-select-item-option').filter({ hasText: option }).first().click();
    // A multiple choice stays open.
    if (await list.isVisible()) await box.blur();
  }

  async save() {
    await this.click('保存');
    await this.expectNoDialog();
  }

  /** The first step of the high-risk dialog, whose own fields have been filled. */
  async giveReason(reason: string) {
    await this.field(/^(操作原因|Reason)$/).fill(reason);
    await this.click(/^(下一步|Continue)$/, this.dialog);
    await this.button(/^(返回修改|Back)$/, this.dialog).waitFor();
  }

  /** Its second step, or both if there is a reason. It does not wait for the outcome. */
  async confirm(reason?: string) {
    if (reason !== undefined) await this.giveReason(reason);
    await this.dialog.locator('.ant-modal-footer .ant-btn-dangerous').click();
  }

  expectText(text: Name, within: Locator = this.screen) {
    const check = async () => expect((await within.innerText()).replace(/\s+/g, ' ')).toMatch(text);
    return eventually(check, { timeoutMs: WAIT_MS, intervalMs: 50 });
  }

  /** The dialog's problem says this, and can be read without scrolling. */
  async expectProblem(text: Name) {
    const problem = this.dialog.locator('.problem');
    await this.expectText(text, problem);
    await eventually(async () => {
      const { y, height } = (await problem.boundingBox())!;
      expect(y).toBeGreaterThanOrEqual(0);
      expect(y + height).toBeLessThanOrEqual(this.page.viewportSize()!.height);
    });
  }

  expectNoDialog() {
    return eventually(async () => expect(await this.page.getByRole('dialog').count()).toBe(0));
  }

  /** Makes requests for a path under /admin/v1, with any query, fail until the result is called. */
  async breakRoute(path: string, status = 503, code = 'service_unavailable') {
    const matches = (url: URL) => url.pathname === `/admin/v1${path}`;
    const json = { status, code, detail: 'Part of the platform is not answering.' };
    await this.page.route(matches, (route) => route.fulfill({ status, json }));
    return () => this.page.unroute(matches);
  }

  async download(name: Name, within?: Locator) {
    const [file] = await Promise.all([
      this.page.waitForEvent('download'),
      this.click(name, within),
    ]);
    return { name: file.suggestedFilename(), path: await file.path() };
  }

  /** Saves a picture if `SCREENSHOTS_DIR` is set. */
  async shoot(name: string) {
    const dir = process.env.SCREENSHOTS_DIR;
    if (!dir) return;
    const fullPage = !(await this.dialog.isVisible());
    await this.page.screenshot({
      path: join(dir, `${name}.png`),
      animations: 'disabled',
      fullPage,
    });
  }
}

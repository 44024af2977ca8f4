import type { Browser } from 'playwright-core';
import { launchBrowser } from '#test/browser';
import { START_TIMEOUT_MS } from '#test/stack';
import { Desk, type DeskOptions, type Role } from './browsing.js';
import { Shop } from './shop.js';
import { openSite, type Site } from './site.js';
import { StaffClient } from './staff-client.js';

export type { Desk, DeskOptions, Role } from './browsing.js';
export { newImei, type Shop, unique } from './shop.js';

const DESKTOP = { viewport: { width: 1366, height: 860 } };
const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

/** The stack and the browser that all scenarios share. */
export class Office {
  stack!: Site;
  browser!: Browser;
  readonly desks: Desk[] = [];
  private readonly tokens = new Map<Role, string>();

  /** A platform admin in no tenant. */
  get platform() {
    return new StaffClient(this.stack.adminUrl, this.stack.platformToken);
  }

  /** The demo tenant's owner. */
  get owner() {
    return new StaffClient(this.stack.adminUrl, this.stack.adminToken);
  }

  shop() {
    return new Shop(this).setUp();
  }

  /** The demo's account of that role. Scenarios share its token, so none may log it out. */
  async desk(role: Role = 'tenant_owner', options?: DeskOptions) {
    return this.deskWith(await this.tokenOf(role), options);
  }

  /** Without a token, nobody is logged in. */
  async deskWith(token?: string, { phone, language, tenantId }: DeskOptions = {}) {
    const { consoleUrl, adminUrl } = this.stack;
    const stored = {
      token: { token: token ?? null },
      language: { language: language ?? 'zh' },
      tenant: { tenantId: tenantId ?? null },
    };
    const context = await this.browser.newContext({
      ...(phone ? PHONE : DESKTOP),
      reducedMotion: 'reduce',
      // Far from Beijing, so that a time shown in the browser's own zone is noticed.
      timezoneId: 'America/Los_Angeles',
    });
    // `storageState` would load a page of its own for each desk.
    await context.addInitScript((states) => {
      if (location.protocol !== 'http:') return;
      for (const [key, state] of Object.entries(states))
        localStorage[`scanvend.${key}`] ??= JSON.stringify({ state, version: 0 });
    }, stored);
    const desk = new Desk(
      await context.newPage(),
      new StaffClient(adminUrl, token, tenantId),
      consoleUrl,
    );
    this.desks.push(desk);
    return desk;
  }

  async logIn(login: string, password: string) {
    const anyone = new StaffClient(this.stack.adminUrl);
    return (await anyone.post<{ token: string }>('/sessions', { login, password })).token;
  }

  private async tokenOf(role: Role) {
    if (role === 'platform_admin') return this.stack.platformToken;
    if (role === 'tenant_owner') return this.stack.adminToken;
    const { login, password } = this.stack.consoleLogins.find((one) => one.role === role)!;
    if (!this.tokens.has(role)) this.tokens.set(role, await this.logIn(login, password));
    return this.tokens.get(role);
  }
}

export const office = new Office();

/** Opens the office for a spec file, and checks each test's desks for faults. */
export function useOffice() {
  jest.setTimeout(START_TIMEOUT_MS);
  beforeAll(async () => {
    office.stack = await openSite();
    office.browser = await launchBrowser();
  });
  afterEach(async () => {
    const used = office.desks.splice(0);
    // What was on the screen at the end is the best clue to a failure.
    for (const [index, desk] of used.entries()) await desk.shoot(`last-${index}`);
    await Promise.all(used.map(({ page }) => page.context().close()));
    expect(used.flatMap(({ faults }) => faults)).toEqual([]);
  });
  afterAll(async () => {
    await office.browser?.close();
    await office.stack?.stop();
  });
}

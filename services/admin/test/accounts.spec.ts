import { Catalog, Staff, StaffRole } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { enrol, logIn, PASSWORD, tryLogin } from './logins.js';
import { hire, type Office, openOffice, problem } from './office.js';

let office: Office;
beforeAll(async () => {
  office = await openOffice();
  // A store's or a reseller's id starts with its tenant.
  const { bed } = office;
  await bed.answer(Catalog.getTenant, ({ tenantId }) => ({ name: tenantId }));
  await bed.answer(Catalog.listStores, ({ tenantId, stores }) => ({
    stores: stores.ids.filter((id) => id.startsWith(tenantId)).map((id) => ({ id })),
  }));
  await bed.answer(Catalog.getSubtree, ({ tenantId, resellerId }) => ({
    resellerIds: resellerId.startsWith(tenantId) ? [resellerId] : [],
    storeIds: [],
  }));
});
afterAll(() => office.bed.close());

const reason = 'A test';
const ENDED = problem(401, 'token_invalid');
const clerk = {
  reason,
  name: '小王',
  login: ' Wang@North ',
  role: 'store_clerk',
  storeIds: ['north-1'],
};

describe('a new account', () => {
  it('gets a one-time password, which is kept nowhere and must be replaced first', async () => {
    const { body: account } = await office.north.confirm('staff', clerk);
    const { oneTimePassword: currentPassword } = account;
    expect(account).toMatchObject({ login: 'wang@north', tenantId: 'north', lastLoginAt: null });

    const wang = await logIn(office.service, 'wang@north', currentPassword);
    expect((await wang.get('me')).body.mustChangePassword).toBe(true);
    expect(await wang.get('sessions')).toEqual(problem(403, 'password_change_required'));
    await wang.put('me/password', { currentPassword, newPassword: PASSWORD });
    expect((await wang.get('sessions')).status).toBe(200);

    const entries = await office.north.auditOf(account.id);
    expect(entries).toMatchObject([
      { action: 'staff.change_password' },
      { action: 'staff.create', reason, after: { role: 'store_clerk', storeIds: ['north-1'] } },
    ]);
    expect(JSON.stringify(entries)).not.toMatch(
      new RegExp(`${currentPassword}|${PASSWORD}|scrypt`),
    );
    expect((await office.north.get('staff?q=WANG')).body.items).toMatchObject([
      { id: account.id, mustChangePassword: false, lastLoginAt: expect.any(String) },
    ]);
    expect(await office.south.post('staff', { ...clerk, storeIds: ['south-1'] })).toEqual(
      problem(409, 'login_taken'),
    );
  });

  it.each([
    [{ role: 'platform_admin', storeIds: null }, 403, 'role_forbidden'],
    [{ tenantId: 'south', storeIds: ['south-1'] }, 404, 'tenant_not_found'],
    [{ storeIds: ['north-1', 'south-1'] }, 404, 'store_not_found'],
    [{ role: 'reseller', storeIds: null, resellerId: 'south-city' }, 404, 'reseller_not_found'],
    [{ role: 'reseller', storeIds: null }, 400, 'invalid_staff'],
    [{ role: 'finance' }, 400, 'invalid_staff'],
    [{ storeIds: [] }, 400, 'invalid_request'],
    [{ storeIds: 'north-1' }, 400, 'invalid_request'],
    [{ login: '王小二' }, 400, 'invalid_login'],
    [{ name: 'two\nlines' }, 400, 'invalid_request'],
    [{ password: PASSWORD }, 400, 'invalid_request'],
  ])('is refused to an owner with %j', async (change, status, code) => {
    expect(await office.north.post('staff', { ...clerk, login: 'other', ...change })).toEqual(
      problem(status, code),
    );
  });
});

describe('a change to an account', () => {
  it('holds from the next request', async () => {
    const token = await enrol(office, 'mei');
    const session = await logIn(office.service, 'mei');
    await office.north.put('staff/mei/name', { name: '小梅' });
    await office.north.confirm('staff/mei/access', {
      reason,
      role: 'reseller',
      resellerId: 'north-city',
    });
    expect((await session.get('me')).body).toMatchObject({
      name: '小梅',
      resellerId: 'north-city',
    });
    expect(await session.get('staff')).toEqual(problem(403, 'role_forbidden'));

    await office.north.confirm('staff/mei/disable');
    expect([await session.get('me'), await token.get('me')]).toEqual([ENDED, ENDED]);
    expect(await tryLogin(office.service, 'mei', PASSWORD)).toEqual(
      problem(403, 'account_disabled'),
    );

    await office.north.confirm('staff/mei/enable');
    expect(await session.get('me')).toEqual(ENDED);
    expect((await token.get('me')).status).toBe(200);
    expect(await office.north.auditOf('mei')).toMatchObject([
      { action: 'staff.enable' },
      { action: 'staff.disable', before: { disabled: false }, after: { disabled: true } },
      {
        action: 'staff.change_access',
        before: { role: 'tenant_owner' },
        after: { role: 'reseller' },
      },
      { action: 'staff.rename', before: { name: 'Name of mei' }, after: { name: '小梅' } },
    ]);
  });

  it('resets a password, which ends the sessions and expires if it is not used', async () => {
    await enrol(office, 'lan');
    const session = await logIn(office.service, 'lan');
    const { oneTimePassword } = (await office.north.confirm('staff/lan/reset-password')).body;
    expect(await session.get('me')).toEqual(ENDED);
    expect((await tryLogin(office.service, 'lan', PASSWORD)).status).toBe(401);

    await office.service.database.query(
      `UPDATE staff SET password_expires_at = password_expires_at - interval '7 days' WHERE id = 'lan'`,
    );
    expect(await tryLogin(office.service, 'lan', oneTimePassword)).toEqual(
      problem(403, 'password_expired'),
    );
  });

  it('revokes an API token for good', async () => {
    const robot = await hire(office.bed, office.service, 'robot', 'north');
    const [{ id }] = (await office.north.get('staff/robot/sessions')).body.items;
    expect((await office.north.confirm(`staff/robot/sessions/${id}/revoke`)).body).toMatchObject({
      kind: 'api_token',
      state: 'revoked',
    });
    const again = { id: 'robot', name: 'Robot', role: StaffRole.TENANT_OWNER, tenantId: 'north' };
    await office.bed.bus.demand(Staff.createStaff, { ...again, token: robot.token });
    expect(await robot.get('me')).toEqual(ENDED);
  });

  it.each([
    ['disable', {}],
    ['reset-password', {}],
    ['access', { role: 'finance', tenantId: 'north' }],
  ])(
    "refuses %s on one's own account, and hides a platform admin from an owner",
    async (verb, fields) => {
      const [path, body] = [`staff/platform/${verb}`, { reason, ...fields }];
      expect(await office.platform.post(path, body)).toEqual(problem(409, 'own_account'));
      expect(await office.north.post(path, body)).toEqual(problem(404, 'staff_not_found'));
    },
  );

  it('keeps an account with its tenant', async () => {
    expect(
      await office.platform.post('staff/north-owner/access', {
        reason,
        role: 'finance',
        tenantId: 'south',
      }),
    ).toEqual(problem(409, 'tenant_fixed'));
  });

  it('leaves one of two platform admins who remove each other at once', async () => {
    const [one, two] = await Promise.all(
      ['one', 'two'].map((id) => hire(office.bed, office.service, id)),
    );
    const disable = await one.prepare('staff/two/disable');
    const demote = await two.prepare('staff/one/access', {
      reason,
      role: 'finance',
      tenantId: 'north',
    });

    // Both are past the guard, and wait for the lock, before either acts.
    const { database } = office.service;
    const { answers } = await database.transaction(async (tx) => {
      await tx.query('LOCK TABLE staff IN SHARE MODE');
      const answers = Promise.all([
        one.post('staff/two/disable', disable),
        two.post('staff/one/access', demote),
      ]);
      await eventually(async () => {
        expect(
          await database.query(
            `SELECT FROM pg_locks JOIN pg_database ON oid = database
             WHERE datname = current_database() AND relation = 'staff'::regclass AND NOT granted`,
          ),
        ).toHaveLength(2);
      });
      return { answers };
    });
    expect((await answers).map(({ status }) => status).sort()).toEqual([200, 403]);
  });
});

import { Body, Controller, Get, Module, Param, Post } from '@nestjs/common';
import { IntegerField } from '#libs/http';
import { AdminModule } from '../src/admin.module.js';
import { Auditor } from '../src/audit/auditor.js';
import { HighRiskRequest } from '../src/high-risk/high-risk.dto.js';
import { HighRisk } from '../src/high-risk/high-risk.js';
import { admin } from '../src/index.js';
import { Roles } from '../src/staff/staff.guard.js';
import { type Office, openOffice, problem } from './office.js';

// What a route gets from the decorators alone.

class Amount extends HighRiskRequest {
  @IntegerField(1, 100)
  coins!: number;
}

function planOf(id: string, coins: number) {
  const after = { coins };
  return Promise.resolve({
    target: { type: 'jar', id, tenantId: null },
    perform: () => Promise.resolve({ before: {}, after, reply: after }),
  });
}

@Controller('admin/v1/jars')
class Jars {
  @Get()
  unmarked() {
    return [];
  }

  @Post(':id/fill')
  @Roles('platform_admin')
  @HighRisk('jar.fill', Amount)
  fill(@Param('id') id: string, @Body() { coins }: Amount) {
    return planOf(id, coins);
  }

  @Post(':id/drain')
  @Roles('platform_admin')
  @HighRisk('jar.drain', Amount)
  drain(@Param('id') id: string, @Body() { coins }: Amount) {
    return planOf(id, -coins);
  }
}

@Module({ imports: [AdminModule], controllers: [Jars], providers: [Auditor] })
class Extended {}

let office: Office;
beforeAll(async () => {
  office = await openOffice({ definition: { ...admin, module: Extended } });
});
afterAll(() => office.bed.close());

it('closes a route that names no roles', async () => {
  expect(await office.platform.get('jars')).toEqual(problem(403, 'role_forbidden'));
});

it("checks an action's own fields before it issues a confirmation", async () => {
  expect(await office.platform.post('jars/1/fill', { reason: 'Empty', coins: 101 })).toEqual(
    problem(400, 'invalid_request', 'coins must be'),
  );
});

it('binds a confirmation to the action and its fields, in any order', async () => {
  const { platform } = office;
  const body = await platform.prepare('jars/1/fill', { reason: 'Empty', coins: 5 });
  const mismatch = problem(409, 'confirmation_mismatch');
  expect(await platform.post('jars/1/drain', body)).toEqual(mismatch);
  expect(await platform.post('jars/1/fill', { ...body, coins: 50 })).toEqual(mismatch);

  const reordered = { confirmation: body.confirmation, coins: 5, reason: 'Empty' };
  expect((await platform.post('jars/1/fill', reordered)).body).toEqual({ coins: 5 });
  expect(await platform.auditOf('1')).toMatchObject([{ action: 'jar.fill', after: { coins: 5 } }]);
});

import { createLog } from '#libs/runtime';
import { fenceService, type ServiceDefinition } from '#libs/service';
import type { TestBed } from '#test/service';

/** What `scanvend restore` does to one service's data. */
export async function fence(bed: TestBed, service: ServiceDefinition) {
  const { DATABASE_URL } = await bed.environmentOf(service);
  return fenceService(service, DATABASE_URL!, createLog(service.name, 'silent'));
}

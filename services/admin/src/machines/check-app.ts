import { Payments } from '#libs/contracts';
import { Problem, unwrap } from '#libs/http';
import type { Bus } from '#libs/messaging';

/** A machine in any other channel could not be paid for. */
export async function checkApp(bus: Bus, tenantId: string, appId: string): Promise<void> {
  const { merchants } = unwrap(await bus.call(Payments.listMerchants, { tenantId }));
  if (merchants.some(({ appIds }) => appIds.includes(appId))) return;
  const detail =
    "appId is not an app of the machine's tenant. Register it with its merchant first.";
  throw new Problem(404, 'app_not_found', detail);
}

import { Controller } from '@nestjs/common';
import { AlertRaised, toDate } from '#libs/contracts';
import { OnEvent, type Transaction } from '#libs/messaging';
import { sha256 } from '#libs/runtime';
import { countAsAcknowledged, countAsOpen } from './alert.queries.js';

@Controller()
export class RecordAlert {
  @OnEvent(AlertRaised)
  async handle(alert: AlertRaised, tx: Transaction): Promise<void> {
    const { service, tenantId = null, kind, orderNo = null } = alert;
    const occurrence = {
      matter: sha256(JSON.stringify([service, tenantId, kind, alert.subject])),
      service,
      tenantId,
      kind,
      subject: storable(alert.subject),
      message: storable(alert.message),
      orderNo,
      raisedAt: toDate(alert.raisedAt),
    };
    if (!(await countAsAcknowledged(tx, occurrence))) await countAsOpen(tx, occurrence);
  }
}

/** An alert may quote a device, and PostgreSQL would refuse the whole of it for one NUL. */
function storable(text: string): string {
  return text.replaceAll('\0', '\\0');
}

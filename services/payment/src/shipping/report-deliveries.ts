import { Injectable } from '@nestjs/common';
import { IsNull, Not } from 'typeorm';
import { present } from '#libs/contracts';
import {
  Database,
  selectRow,
  type SharedCommits,
  type Transaction,
  updateRow,
} from '#libs/messaging';
import { Log } from '#libs/runtime';
import { PaymentSettings } from '../config.js';
import { FollowUp } from '../follow-up/follow-up.js';
import type { Claim } from '../follow-up/watch.queries.js';
import type { Outcome } from '../wechat/outcome.rules.js';
import { Shipment } from './shipment.entity.js';
import { judgeUpload, shippingBody, type Verdict } from './shipment.rules.js';
import { ShippingApi } from './shipping-api.js';

const GIVE_UP_AFTER_MS = 7 * 24 * 3_600_000;

/** WeChat keeps a managed app's money frozen until it is told of the delivery. */
@Injectable()
export class ReportDeliveries extends FollowUp {
  private readonly commits: SharedCommits;

  constructor(
    private readonly api: ShippingApi,
    database: Database,
    settings: PaymentSettings,
    log: Log,
  ) {
    super('shipment', database, settings, log);
    this.commits = database.sharedCommits();
  }

  protected async follow({ key: orderNo, isOverdue }: Claim): Promise<'ended' | undefined> {
    const shipment = present(await selectRow(this.database, Shipment, 'order_no = $1', [orderNo]));
    const isHopeless = Date.now() - shipment.deliveredAt.getTime() > GIVE_UP_AFTER_MS;
    const verdict = judgeUpload(await this.report(shipment), { isOverdue, isHopeless });
    await this.commits.transaction(orderNo, (tx) => record(tx, orderNo, verdict));
    return verdict.kind === 'retry' || verdict.kind === 'stuck' ? undefined : 'ended';
  }

  private async report(shipment: Shipment): Promise<Outcome<'reported' | 'not_required'>> {
    const managed = await this.api.isManaged(shipment.appId);
    if (managed.kind !== 'answered') return managed;
    if (!managed.reply) return { kind: 'answered', reply: 'not_required' };

    const upload = await this.api.upload(shipment.appId, shippingBody(shipment));
    return upload.kind === 'answered' ? { kind: 'answered', reply: 'reported' } : upload;
  }
}

async function record(tx: Transaction, orderNo: string, verdict: Verdict): Promise<void> {
  const shipment = present(
    await selectRow(tx, Shipment, 'order_no = $1 FOR NO KEY UPDATE', [orderNo]),
  );
  const { state, tenantId, appId } = shipment;
  if (state !== 'due') return;

  switch (verdict.kind) {
    case 'retry':
      return;
    case 'reported':
    case 'not_required':
      await updateRow(tx, Shipment, orderNo, { state: verdict.kind, dueAt: null, problem: null });
      if (verdict.kind === 'reported')
        tx.record(orderNo, 'delivery_reported', 'WeChat has been told');
      await clearIfLast(tx, shipment);
      return;
    case 'stuck': {
      const { problem } = verdict;
      if (shipment.problem === problem) return;
      await updateRow(tx, Shipment, orderNo, { problem });
      tx.record(orderNo, 'delivery_report_stuck', problem);
      await lockApp(tx, appId);
      // About the app, so that one wrong secret makes one alert and not one for each order.
      const message = `WeChat does not take the delivery report of ${orderNo}: ${problem}.`;
      tx.raiseAlert({ kind: 'delivery_report_stuck', subject: appId, tenantId, message });
      return;
    }
    case 'abandoned': {
      const { problem } = verdict;
      await updateRow(tx, Shipment, orderNo, { state: 'abandoned', dueAt: null, problem });
      const message = `Given up after 7 days (${problem}). Report it in WeChat's console if it asks.`;
      tx.record(orderNo, 'delivery_unreported', message);
      tx.raiseAlert({ kind: 'delivery_unreported', subject: orderNo, orderNo, tenantId, message });
      await clearIfLast(tx, shipment);
    }
  }
}

/** For a shipment that is no longer due. */
async function clearIfLast(tx: Transaction, { appId, tenantId, problem }: Shipment): Promise<void> {
  if (problem === null) return;
  await lockApp(tx, appId);
  if (await tx.manager.existsBy(Shipment, { appId, state: 'due', problem: Not(IsNull()) })) return;
  tx.clearAlerts({ kinds: ['delivery_report_stuck'], subject: appId, tenantId });
}

/** Or the last two to end could each leave the alert to the other. */
async function lockApp(tx: Transaction, appId: string): Promise<void> {
  await tx.query(`SELECT pg_advisory_xact_lock(hashtext('shipments'), hashtext($1))`, [appId]);
}

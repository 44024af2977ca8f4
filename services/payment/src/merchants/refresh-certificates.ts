import { Injectable } from '@nestjs/common';
import { present } from '#libs/contracts';
import { Database } from '#libs/messaging';
import { Log, Sweep } from '#libs/runtime';
import { PaymentSettings } from '../config.js';
import { Accounts } from './accounts.js';
import { Certificates } from './certificates.js';
import { claimDueMerchants } from './wechat-key.queries.js';

const BATCH = 10;

/** WeChat lists a new certificate some time before it signs with it. */
@Injectable()
export class RefreshCertificates extends Sweep {
  constructor(
    private readonly database: Database,
    private readonly accounts: Accounts,
    private readonly certificates: Certificates,
    private readonly settings: PaymentSettings,
    log: Log,
  ) {
    super(log, settings.sweepIntervalMs);
  }

  protected async pass(): Promise<boolean> {
    const due = await claimDueMerchants(this.database, BATCH, this.settings.certificatesGapMs);
    await Promise.all(due.map(({ mchId }) => this.refresh(mchId)));
    return due.length === BATCH;
  }

  private async refresh(mchId: string): Promise<void> {
    try {
      const { tenantId, client } = present(await this.accounts.find(mchId));
      await this.certificates.refresh(tenantId, client);
    } catch (err) {
      this.log.error({ err, mchId }, 'A refresh of certificates failed and will run again');
    }
  }
}

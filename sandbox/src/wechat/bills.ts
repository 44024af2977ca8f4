import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { type BillEntry, writeBill } from './bill-file.js';
import { beijingDate, randomHex } from './formats.js';
import { PayError } from './pay-error.js';
import type { BillRequest } from './pay-requests.js';
import type { Payments } from './payments.js';
import type { Refunds } from './refunds.js';

const KEPT_MONTHS = 3;
const DOWNLOAD_LIFE_MS = 300_000;
const MAX_DOWNLOADS = 100;

interface Download {
  token: string;
  mchId: string;
  file: Buffer;
  gzipped: boolean;
  expiresAtMs: number;
}

export class Bills {
  // Today's bill grows, so each download keeps the very bytes that were hashed.
  private downloads: Download[] = [];

  constructor(
    private readonly payments: Payments,
    private readonly refunds: Refunds,
  ) {}

  issue(mchId: string, request: BillRequest): { token: string; sha1: string } {
    const nowMs = Date.now();
    checkDate(request.bill_date, beijingDate(nowMs));
    const entries = this.entriesOf(mchId, request.bill_date);
    if (entries.length === 0) {
      throw new PayError('NO_STATEMENT_EXIST', 'That day had no payment or refund');
    }
    const bill = writeBill(entries);
    const gzipped = request.tar_type === 'GZIP';
    const token = randomHex(64);
    const file = gzipped ? gzipSync(bill) : bill;
    const download = { token, mchId, file, gzipped, expiresAtMs: nowMs + DOWNLOAD_LIFE_MS };
    this.downloads = [...this.live(), download].slice(-MAX_DOWNLOADS);
    return { token, sha1: createHash('sha1').update(bill).digest('hex') };
  }

  download(mchId: string, token: string): Download {
    const download = this.live().find((one) => one.token === token && one.mchId === mchId);
    if (download) return download;
    throw new PayError('INVALID_REQUEST', 'The download_url is unknown, or over 5 minutes old');
  }

  private live(): Download[] {
    return this.downloads.filter(({ expiresAtMs }) => expiresAtMs > Date.now());
  }

  /** Ordered by WeChat's random numbers, since its bills are not in order of time. */
  private entriesOf(mchId: string, date: string): BillEntry[] {
    const numberOf = ({ paid, refund }: BillEntry): string =>
      (refund?.refundId ?? paid.transactionId).slice(2);
    return this.payments
      .of(mchId)
      .flatMap((payment): BillEntry[] => {
        const { paid } = payment;
        if (!paid) return [];
        const refunds = this.refunds.of(payment).map((refund) => ({ payment, paid, refund }));
        return [{ payment, paid }, ...refunds];
      })
      .filter(({ paid, refund }) => beijingDate(refund?.acceptedAtMs ?? paid.atMs) === date)
      .sort((a, b) => numberOf(a).localeCompare(numberOf(b)));
  }
}

function checkDate(date: string, today: string): void {
  if (date > today) throw new PayError('INVALID_REQUEST', 'bill_date is in the future');
  const oldest = new Date(today);
  oldest.setUTCMonth(oldest.getUTCMonth() - KEPT_MONTHS);
  if (new Date(date) < oldest) {
    throw new PayError('INVALID_REQUEST', `bill_date is over ${KEPT_MONTHS} months ago`);
  }
}

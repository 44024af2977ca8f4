import { Injectable } from '@nestjs/common';
import { Database, type Transaction } from '#libs/messaging';
import { BoundedLabel, type Counter, FulfilmentMetrics, Metrics } from '#libs/telemetry';
import { findCommonModels } from '../fleet/fleet.queries.js';
import { isAnomaly, type Verdict, VERDICTS } from '../receipts/receipt.rules.js';
import type { Command } from './command.entity.js';

const MAX_MODELS = 50;
const RESULTS = ['delivered', 'failed', 'uncertain'] as const;
type Result = (typeof RESULTS)[number];

/** A method that takes a transaction counts only once that has committed. */
@Injectable()
export class CommandMetrics {
  private readonly models = new BoundedLabel(MAX_MODELS);
  private readonly publishes: Counter<'result'>;
  private readonly receipts: Counter<'verdict'>;
  private readonly payouts: Counter<'model' | 'result'>;

  constructor(
    metrics: Metrics,
    database: Database,
    private readonly fulfilment: FulfilmentMetrics,
  ) {
    this.publishes = metrics.counter(
      {
        name: 'scanvend_command_publishes_total',
        help: 'Sends of dispense, by whether the MQTT broker confirmed them.',
        labelNames: ['result'],
      },
      [{ result: 'ok' }, { result: 'failed' }],
    );
    this.receipts = metrics.counter(
      {
        name: 'scanvend_receipts_total',
        help: "Boards' receipts, by how they were judged.",
        labelNames: ['verdict'],
      },
      VERDICTS.map((verdict) => ({ verdict })),
    );
    this.payouts = metrics.counter(
      {
        name: 'scanvend_payouts_total',
        help: "Commands that were sent, by the board's model and how they first ended.",
        labelNames: ['model', 'result'],
      },
      async () => {
        const found = await findCommonModels(database, MAX_MODELS);
        const models = [...found.map(({ model }) => this.labelOf(model)), BoundedLabel.OTHER];
        return models.flatMap((model) => RESULTS.map((result) => ({ model, result })));
      },
    );
  }

  published(confirmed: boolean): void {
    this.publishes.inc({ result: confirmed ? 'ok' : 'failed' });
  }

  expired(tx: Transaction): void {
    this.fulfilment.timedOut(tx, 'unsent');
  }

  unanswered(tx: Transaction, command: Command): void {
    this.fulfilment.timedOut(tx, 'unanswered');
    this.countPayout(tx, command, 'uncertain');
  }

  /** The command is as it was before the receipt. */
  judged(tx: Transaction, command: Command | undefined, verdict: Verdict, receivedAt: Date): void {
    tx.afterCommit(() => this.receipts.inc({ verdict: verdict.kind }));
    if (!command?.firstSentAt || verdict.kind === 'repeat' || isAnomaly(verdict)) return;

    this.fulfilment.confirmed(tx, command.firstSentAt, receivedAt);
    // Its silence has been counted already.
    if (command.state === 'manual_review') return;
    if (verdict.kind !== 'accepted') this.countPayout(tx, command, 'uncertain');
    else this.countPayout(tx, command, verdict.delivered < command.coins ? 'failed' : 'delivered');
  }

  private countPayout(tx: Transaction, { model }: Command, result: Result): void {
    tx.afterCommit(() => this.payouts.inc({ model: this.labelOf(model), result }));
  }

  private labelOf(model: string | null): string {
    return this.models.of(model ?? 'unknown');
  }
}

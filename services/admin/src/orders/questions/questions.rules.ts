import type { Facts } from './facts.rules.js';
import type { Finding } from './finding.rules.js';
import { wasPaid, wasSettled } from './money.rules.js';
import { didDeviceAct, wasSent } from './output.rules.js';

export interface Findings {
  readonly paid: Finding;
  readonly sent: Finding;
  readonly acted: Finding;
  readonly settled: Finding;
}

/** Each is answered by the service that knows, and never inferred from what came after. */
export function answerQuestions(facts: Facts): Findings {
  return {
    paid: wasPaid(facts),
    sent: wasSent(facts),
    acted: didDeviceAct(facts),
    settled: wasSettled(facts),
  };
}

import {
  type Decision,
  type Effect as EffectMessage,
  type Fields,
  FulfilmentState,
  memberOf,
  PaymentState,
  StaffAction,
  type Standing as StandingMessage,
  toTimestamp,
} from '#libs/contracts';
import type { DecisionRecord } from './decision.entity.js';
import type { Effect, Standing } from './decision.rules.js';

export function effectMessage(effect: Effect): Fields<EffectMessage> {
  const { before, after } = effect;
  return { ...effect, before: standingMessage(before), after: standingMessage(after) };
}

export function decisionMessage(record: DecisionRecord): Fields<Decision> {
  const { staffId, staffName, reason, evidence } = record;
  return {
    action: memberOf(StaffAction, record.action),
    grounds: { staffId, staffName, reason, evidence },
    before: standingMessage(record.before),
    after: standingMessage(record.after),
    at: toTimestamp(record.decidedAt),
  };
}

function standingMessage(standing: Standing): Fields<StandingMessage> {
  return {
    ...standing,
    payment: memberOf(PaymentState, standing.payment),
    fulfilment: memberOf(FulfilmentState, standing.fulfilment),
  };
}

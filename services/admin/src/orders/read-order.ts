import { Injectable } from '@nestjs/common';
import {
  type Earning,
  Evidence,
  FulfilmentState,
  type FulfilmentServiceName,
  type InspectOrderResponse,
  MachineKind,
  nameOf,
  Orders,
  outputsOf,
  OutputState,
  PaidWith,
  present,
  PurchaseKind,
  recordsOf,
  Settlement,
  type StatefulService,
  toDate,
} from '#libs/contracts';
import { unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { type Caller, orderScopeOf } from '../staff/scope.rules.js';
import { Survey } from '../survey.js';
import { countOf, type OrderFacts } from './questions/facts.rules.js';
import { answerQuestions, type Findings } from './questions/questions.rules.js';
import { mergeSteps, type TimelineStep } from './timeline.rules.js';

/** All that the services know about one order, before it is cut down to what the caller may see. */
export interface OrderFile {
  readonly found: InspectOrderResponse;
  readonly timeline: TimelineStep[];
  /** Undefined if settlement did not answer. */
  readonly earnings?: Earning[];
  readonly questions: Findings;
  readonly unavailable: StatefulService[];
}

export function fulfilmentServiceOf(kind: MachineKind): FulfilmentServiceName {
  return kind === MachineKind.PRINTER ? 'print-dispatch' : 'device-command';
}

@Injectable()
export class ReadOrder {
  constructor(
    private readonly bus: Bus,
    private readonly survey: Survey,
  ) {}

  async run(staff: Caller, orderNo: string): Promise<OrderFile> {
    const request = { orderNo, ...orderScopeOf(staff) };
    const before = unwrap(await this.bus.call(Orders.inspectOrder, request));
    const booked = await this.survey.ask(Settlement.listEarnings, { orderNo });
    // The order may have earned them since it was read.
    const found = booked?.earnings.length
      ? unwrap(await this.bus.call(Orders.inspectOrder, request))
      : before;

    const fulfiller = fulfilmentServiceOf(present(found.order).kind);
    const asked = { tenantId: found.tenantId, orderNos: [orderNo] };
    const output = found.outputRequested
      ? await this.survey.ask(outputsOf(fulfiller).readOutputs, asked)
      : { outputs: [] };

    // A step commits with what it describes. Asking for the steps last, and showing earnings only
    // beside settlement's steps, means that the timeline explains everything else on the page.
    const steps = await this.survey.askAll(
      (service: StatefulService) => recordsOf(service).listSteps,
      { orderNo },
    );
    const unavailable = new Set(steps.unavailable);
    if (!booked) unavailable.add('settlement');
    if (!output) unavailable.add(fulfiller);

    const timeline = mergeSteps(steps.answers);
    const earnings = unavailable.has('settlement') ? undefined : booked?.earnings;
    const rounds = (output?.outputs ?? []).map(({ round, state, delivered }) => {
      return { round, state: nameOf(OutputState, state), delivered };
    });
    const bookedFen = (earnings ?? []).reduce((sum, { amountFen }) => sum + amountFen, 0);
    const heardFrom = <Rest>(
      service: StatefulService,
      rest: Rest,
    ): (Rest & { steps: TimelineStep[] }) | null =>
      unavailable.has(service)
        ? null
        : { ...rest, steps: timeline.filter((step) => step.service === service) };

    const questions = answerQuestions({
      order: factsOf(found, timeline),
      payment: heardFrom('payment', {}),
      output: heardFrom(fulfiller, { rounds }),
      settlement: heardFrom('settlement', { bookedFen }),
    });
    return { found, timeline, earnings, questions, unavailable: [...unavailable] };
  }
}

function factsOf(found: InspectOrderResponse, timeline: TimelineStep[]): OrderFacts {
  const { outputRequested, round, carried, reported, chargedFen, paidAt, finishedAt } = found;
  const order = present(found.order);
  const decision = found.decisions.at(-1);
  return {
    goods: nameOf(PurchaseKind, order.purchase),
    fromWallet: order.paidWith === PaidWith.WALLET,
    fulfilment: nameOf(FulfilmentState, order.fulfilment),
    paidAt: paidAt ? toDate(paidAt) : null,
    finishedAt: finishedAt ? toDate(finishedAt) : null,
    outputRequested,
    restored: found.restored,
    round,
    ordered: order.ordered,
    delivered: order.delivered,
    carried,
    reported,
    evidence: found.evidence ? nameOf(Evidence, found.evidence) : null,
    decidedAt: decision ? toDate(decision.at) : null,
    chargedFen,
    refundOwedFen: order.refundOwedFen,
    refunds: countOf(timeline, 'refund_owed'),
  };
}

import { create, equals } from '@bufbuild/protobuf';
import { Controller } from '@nestjs/common';
import {
  type Answer,
  type DecideOrderRequest,
  type DecideOrderResponse,
  EffectSchema,
  nameOf,
  Orders,
  present,
  type PreviewDecisionRequest,
  type PreviewDecisionResponse,
  type Proposal,
  Refusal,
  StaffAction,
} from '#libs/contracts';
import { Database, OnCall, type Transaction } from '#libs/messaging';
import { finishOrder } from '../fulfilment/finish-order.js';
import { requestCancellation, requestFulfilment } from '../fulfilment/request-fulfilment.js';
import { Machines } from '../machines/machines.js';
import type { Order } from '../orders/order.entity.js';
import { findOrder, lockOrder, moveOrder } from '../orders/order.queries.js';
import {
  machineKindOf,
  ORDER_CHANGED,
  ORDER_NOT_FOUND,
  type PrintFile,
  quantity,
} from '../orders/order.rules.js';
import { creditTopUp } from '../wallets/top-up.js';
import { CutRemainder } from './cut-remainder.js';
import { DecisionRecord } from './decision.entity.js';
import { effectMessage } from './decision.messages.js';
import { effectOf, judgeDecision } from './decision.rules.js';

/** A named person closes what no evidence has closed, or opens another round. */
@Controller()
export class DecideOrder {
  constructor(
    private readonly database: Database,
    private readonly machines: Machines,
    private readonly cutRemainder: CutRemainder,
  ) {}

  @OnCall(Orders.previewDecision)
  async preview(request: PreviewDecisionRequest): Promise<Answer<PreviewDecisionResponse>> {
    const proposal = present(request.proposal);
    const order = await findOrder(this.database, proposal);
    if (!order) return ORDER_NOT_FOUND;
    const ruling = judgeDecision(order, nameOf(StaffAction, proposal.action), proposal.delivered);
    if (ruling instanceof Refusal) return ruling;

    const refusal = await this.checkMachine(order, proposal);
    if (refusal) return refusal;
    const remainder = await this.cutRemainder.run(order, ruling);
    if (remainder instanceof Refusal) return remainder;
    return { tenantId: order.tenantId, effect: effectMessage(effectOf(order, ruling)) };
  }

  @OnCall(Orders.decideOrder)
  async decide(request: DecideOrderRequest): Promise<Answer<DecideOrderResponse>> {
    const proposal = present(request.proposal);
    const action = nameOf(StaffAction, proposal.action);
    const seen = await findOrder(this.database, proposal);
    if (!seen) return ORDER_NOT_FOUND;
    const foreseen = judgeDecision(seen, action, proposal.delivered);
    if (foreseen instanceof Refusal) return foreseen;
    // It rests only on the proposal and the order's terms, so it is still right under the lock.
    const remainder = await this.cutRemainder.run(seen, foreseen);
    if (remainder instanceof Refusal) return remainder;

    return this.database.transaction(async (tx) => {
      const order = await lockOrder(tx, proposal.orderNo);
      const ruling = judgeDecision(order, action, proposal.delivered);
      if (ruling instanceof Refusal) return ruling;
      const effect = effectOf(order, ruling);
      const actual = create(EffectSchema, effectMessage(effect));
      if (!equals(EffectSchema, actual, present(request.expected))) return ORDER_CHANGED;

      const { orderNo, round, goods, ordered } = order;
      const { staffId, staffName, reason, evidence } = present(request.grounds);
      const { before, after } = effect;
      const decision = { action, staffId, staffName, reason, evidence, before, after };
      await tx.manager.insert(DecisionRecord, {
        orderNo,
        round,
        ...decision,
        decidedAt: new Date(),
      });
      tx.record(orderNo, `staff_${action}`, `${staffName}: ${reason}`);

      if (ruling.kind === 'retry') {
        await openRound(tx, order, ruling.delivered, remainder);
      } else if (goods.kind === 'top_up' && ruling.delivered > 0) {
        await creditTopUp(tx, await moveOrder(tx, order, { decided: true }), goods);
      } else {
        const count = `${ruling.delivered} of ${quantity(goods, ordered)}`;
        await finishOrder(tx, order, ruling, `${count}, by the word of ${staffName}`, {
          decided: true,
        });
        if (order.outputRequested) requestCancellation(tx, order, ruling.delivered === ordered);
      }
      return {};
    });
  }

  /**
   * A retry needs a machine that works. A refund in mid-sale needs only an answer of any kind: a
   * fulfilment service that is away could come back and send before it reads the cancellation.
   */
  private async checkMachine(order: Order, { action }: Proposal): Promise<Refusal | undefined> {
    if (action !== StaffAction.RETRY && order.fulfilment !== 'in_progress') return undefined;
    const { goods, tenantId, deviceId } = order;
    const reason = await this.machines.deviceReason(machineKindOf(goods), { tenantId, deviceId });
    if (action !== StaffAction.RETRY || reason === undefined) return undefined;
    const message = `The machine cannot deliver at the moment: ${reason.replaceAll('_', ' ')}.`;
    return Refusal.conflict('machine_unavailable', message, reason);
  }
}

async function openRound(
  tx: Transaction,
  order: Order,
  delivered: number,
  remainder: PrintFile | null,
): Promise<void> {
  const { orderNo, goods, ordered } = order;
  const round = order.round + 1;
  const next = { round, roundEnded: false, delivered, carried: delivered, reported: delivered };
  await moveOrder(tx, order, { ...next, remainder, fulfilment: 'in_progress', decided: true });
  requestFulfilment(tx, await lockOrder(tx, orderNo), new Date());
  const rest = quantity(goods, ordered - delivered);
  tx.record(orderNo, 'order_retried', `Asked for ${rest} in round ${round}`);
}

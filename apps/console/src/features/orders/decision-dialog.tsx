import type { ReactNode } from 'react';
import {
  type Answer,
  api,
  type Confirmed,
  DialogButton,
  Facts,
  HighRiskDialog,
  type Schemas,
  useText,
  yuan,
} from '../../frame';
import { About, CountField, type Subject } from './action-parts';
import { ACTIONS_TEXT } from './actions.text';
import type { Order } from './order';
import { StateTags } from './order-parts';
import { ORDERS_TEXT } from './orders.text';

type Action = Order['actions'][number];
type Effect = Schemas['EffectReply'];
type Decidable = Subject & Pick<Order, 'actions' | 'doubt'>;

interface Values {
  /** Not asked for a refund. */
  delivered: number;
  evidence: string;
}

/** The server says which are legal, for this order and this caller. */
export function DecisionButtons({ order }: { order: Decidable }): ReactNode {
  const text = useText(ACTIONS_TEXT);
  return order.actions.map((action) => (
    <DialogButton
      key={action}
      danger={action === 'refund'}
      dialog={<DecisionDialog order={order} action={action} />}
    >
      {text[action]}
    </DialogButton>
  ));
}

function DecisionDialog({ order, action }: { order: Decidable; action: Action }): ReactNode {
  const text = useText(ACTIONS_TEXT);
  const { unit } = useText(ORDERS_TEXT);
  const { orderNo, purchase, ordered, doubt } = order;
  // A top-up is credited whole or not at all.
  const least = purchase === 'top_up' ? ordered : Math.max(doubt?.carried ?? 0, 1);
  const range =
    action === 'retry'
      ? { least: doubt?.reported ?? 0, most: ordered - 1 }
      : { least, most: ordered };
  const send = (body: Confirmed<Values>): Promise<Answer<Effect>> =>
    api.POST(`/orders/{orderNo}/${action}`, { params: { path: { orderNo } }, body });

  return (
    <HighRiskDialog
      title={text[action]}
      description={<About order={order}>{text.about[action]}</About>}
      evidence="required"
      send={send}
      renderEffect={(effect: Effect) => <DecisionEffect order={order} effect={effect} />}
    >
      {action !== 'refund' && (
        <CountField name="delivered" label={text.had} unit={unit(purchase)} {...range} />
      )}
    </HighRiskDialog>
  );
}

function DecisionEffect({ order, effect }: { order: Subject; effect: Effect }): ReactNode {
  const { purchase, paidWith, ordered } = order;
  const { after, refundFen, lossFen } = effect;
  const text = useText(ACTIONS_TEXT);
  const { quantity, loss } = useText(ORDERS_TEXT);
  const isRetry = after.fulfilment === 'in_progress';
  const rest = quantity(purchase, ordered - after.delivered);
  const refund = paidWith === 'wallet' ? text.toWallet(rest) : yuan(refundFen);
  return (
    <Facts
      bordered
      facts={[
        { label: text.had, children: quantity(purchase, after.delivered) },
        isRetry && { label: text.again, children: <strong>{rest}</strong> },
        {
          label: text.givenBack,
          children:
            isRetry || after.delivered === ordered ? text.noRefund : <strong>{refund}</strong>,
        },
        lossFen > 0 && { label: loss, children: yuan(lossFen) },
        { label: text.outcome, children: <StateTags order={after} /> },
      ]}
    />
  );
}

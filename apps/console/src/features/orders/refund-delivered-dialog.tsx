import { Form } from 'antd';
import type { ReactNode } from 'react';
import {
  api,
  type Confirmed,
  DialogButton,
  Facts,
  HighRiskDialog,
  type Schemas,
  useText,
  useYuanRule,
  yuan,
  YuanInput,
} from '../../frame';
import { About, CountField } from './action-parts';
import { ACTIONS_TEXT } from './actions.text';
import type { Order } from './order';
import { ORDERS_TEXT } from './orders.text';

type Charge = Schemas['ChargeReply'];

export function RefundDeliveredButton({ order }: { order: Order }): ReactNode {
  const text = useText(ACTIONS_TEXT);
  if (!order.refundable) return null;
  return (
    <DialogButton danger dialog={<RefundDeliveredDialog order={order} most={order.refundable} />}>
      {text.refundDelivered}
    </DialogButton>
  );
}

function RefundDeliveredDialog({ order, most }: { order: Order; most: Charge }): ReactNode {
  const text = useText(ACTIONS_TEXT);
  const { quantity, unit } = useText(ORDERS_TEXT);
  const yuanRule = useYuanRule();
  const { orderNo } = order;
  const inCoins = order.paidWith === 'wallet';

  return (
    <HighRiskDialog
      title={text.refundDelivered}
      description={<About order={order}>{text.about.refundDelivered}</About>}
      evidence="required"
      send={(body: Confirmed<Partial<Charge> & { evidence: string }>) =>
        api.POST('/orders/{orderNo}/refund-delivered', { params: { path: { orderNo } }, body })
      }
      renderEffect={({ before, after, refundFen }: Schemas['ReversalEffectReply']) => {
        const coins = text.toWallet(quantity('coins', before.coins - after.coins));
        return (
          <Facts
            bordered
            facts={[
              {
                label: text.givenBack,
                children: <strong>{inCoins ? coins : yuan(refundFen)}</strong>,
              },
              {
                label: text.chargedAfter,
                children: inCoins ? quantity('coins', after.coins) : yuan(after.amountFen),
              },
            ]}
          />
        );
      }}
    >
      {inCoins ? (
        <CountField
          name="coins"
          label={text.coins}
          unit={unit('coins')}
          least={1}
          most={most.coins}
        />
      ) : (
        <Form.Item
          name="amountFen"
          label={text.amount}
          extra={text.most(yuan(most.amountFen))}
          rules={[{ required: true, message: text.amountMissing }, yuanRule(1, most.amountFen)]}
        >
          <YuanInput style={{ width: 180 }} />
        </Form.Item>
      )}
    </HighRiskDialog>
  );
}

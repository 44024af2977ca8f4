import { Form, InputNumber } from 'antd';
import type { ReactNode } from 'react';
import { useText, Yuan } from '../../frame';
import { ACTIONS_TEXT } from './actions.text';
import type { Goods, OrderRow } from './order';
import { GoodsText } from './order-parts';

export type Subject = Goods & Pick<OrderRow, 'orderNo' | 'machineName' | 'amountFen'>;

/** Which order a dialog is about, since it may cover a list of them. */
export function About({ order, children }: { order: Subject; children: string }): ReactNode {
  return (
    <>
      <strong>
        {order.machineName} · <GoodsText order={order} /> · <Yuan fen={order.amountFen} />
      </strong>
      <div className="figure">{order.orderNo}</div>
      <p style={{ marginBottom: 0 }}>{children}</p>
    </>
  );
}

interface CountProps {
  readonly name: string;
  readonly label: string;
  readonly unit: string;
  readonly least: number;
  readonly most: number;
}

/** It is checked rather than clamped, so that a slip is never turned into another count. */
export function CountField({ name, label, unit, least, most }: CountProps): ReactNode {
  const message = useText(ACTIONS_TEXT).range(least, most);
  return (
    <Form.Item
      name={name}
      label={label}
      rules={[{ required: true, type: 'integer', min: least, max: most, message }]}
    >
      <InputNumber
        inputMode="numeric"
        controls={false}
        placeholder={`${least} – ${most}`}
        suffix={unit}
        style={{ width: 180 }}
      />
    </Form.Item>
  );
}

import { Alert } from 'antd';
import type { ReactNode } from 'react';
import { type Schemas, useText } from '../../frame';
import type { Goods } from './order';
import { ORDERS_TEXT } from './orders.text';
import { DOUBT_TEXT } from './states.text';

interface Props extends Pick<Goods, 'purchase'> {
  readonly doubt: Schemas['DoubtReply'];
}

/** Why an order is in review, and what its device has said. */
export function DoubtNote({ doubt, purchase }: Props): ReactNode {
  const text = useText(ORDERS_TEXT);
  const { cause, carried, reported, machineStopped } = doubt;
  const counted = reported - carried;
  // After a restore the device's silence means nothing: its reports may have been lost.
  const isDeviceHeard = cause !== 'restored' || counted > 0;
  return (
    <Alert
      type="warning"
      style={{ padding: '8px 12px' }}
      title={
        <>
          <strong>{useText(DOUBT_TEXT)[cause]}</strong>
          <div>
            {carried > 0 && text.carried(text.quantity(purchase, carried))}
            {isDeviceHeard && (
              <>
                {counted > 0
                  ? text.machineCounted(text.quantity(purchase, counted), carried > 0)
                  : text.machineCountedNone}
                {machineStopped ? text.stopped : text.notStopped}
              </>
            )}
          </div>
        </>
      }
    />
  );
}

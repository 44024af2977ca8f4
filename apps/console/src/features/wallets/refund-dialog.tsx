import type { ReactNode } from 'react';
import {
  api,
  type Confirmed,
  Facts,
  HighRiskDialog,
  type Schemas,
  useText,
  yuan,
} from '../../frame';
import { WALLETS_TEXT } from './wallets.text';

export function RefundDialog({ id }: { id: string }): ReactNode {
  const text = useText(WALLETS_TEXT);
  return (
    <HighRiskDialog
      title={text.refund}
      description={text.aboutRefund}
      evidence="optional"
      send={(body: Confirmed) =>
        api.POST('/wallets/{id}/refund', { params: { path: { id } }, body })
      }
      renderEffect={({
        amountFen,
        coins,
        forfeitedCoins,
        leftOut,
      }: Schemas['WalletRefundReply']) => (
        <Facts
          bordered
          facts={[
            { label: text.refundAmount, children: <strong>{yuan(amountFen)}</strong> },
            { label: text.refundCoins, children: String(coins) },
            { label: text.forfeited, children: String(forfeitedCoins) },
            {
              label: text.leftOut,
              children: String(leftOut.reduce((sum, one) => sum + one.coins, 0)),
            },
          ]}
        />
      )}
    />
  );
}

import { Form, InputNumber } from 'antd';
import type { ReactNode } from 'react';
import {
  api,
  type Confirmed,
  DialogButton,
  Facts,
  HighRiskDialog,
  useNewId,
  useText,
} from '../../frame';
import { WALLETS_TEXT } from './wallets.text';

const MAX_COINS = 1_000;

/** A wallet, or the customer of an order, who need not have one yet. */
type Grantee = { id: string } | { orderNo: string };

export function GrantButton({ to }: { to: Grantee }): ReactNode {
  return (
    <DialogButton dialog={<GrantDialog to={to} />}>{useText(WALLETS_TEXT).grant}</DialogButton>
  );
}

function GrantDialog({ to }: { to: Grantee }): ReactNode {
  const text = useText(WALLETS_TEXT);
  const grantId = useNewId('grant');
  return (
    <HighRiskDialog
      title={text.grant}
      description={text.aboutGrant}
      repeatable
      evidence="optional"
      send={(values: Confirmed<{ coins: number }>) => {
        const body = { ...values, grantId };
        return 'id' in to
          ? api.POST('/wallets/{id}/grant-coins', { params: { path: to }, body })
          : api.POST('/orders/{orderNo}/grant-coins', { params: { path: to }, body });
      }}
      renderEffect={({ coins, systemName }: { coins: number; systemName: string }) => (
        <Facts
          bordered
          facts={[
            { label: text.coins, children: <strong>{coins}</strong> },
            { label: text.system, children: systemName },
          ]}
        />
      )}
    >
      <Form.Item
        name="coins"
        label={text.coins}
        rules={[
          { required: true, type: 'integer', min: 1, max: MAX_COINS, message: text.coinsRange },
        ]}
      >
        <InputNumber inputMode="numeric" controls={false} style={{ width: 180 }} />
      </Form.Item>
    </HighRiskDialog>
  );
}

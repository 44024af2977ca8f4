import { Alert, DatePicker, Form, Input } from 'antd';
import dayjs, { type Dayjs } from 'dayjs';
import type { ReactNode } from 'react';
import {
  api,
  beijingDay,
  COMMON_TEXT,
  type Confirmed,
  DAY_FORMAT,
  Facts,
  HighRiskDialog,
  ResellerName,
  type Schemas,
  useNewId,
  useTenantId,
  useText,
  useYuanRule,
  Yuan,
  YuanInput,
} from '../../frame';
import { PAYOUTS_TEXT } from './payouts.text';

interface Fields {
  amountFen: number;
  paidOn: Dayjs;
  reference: string;
}

interface Effect {
  amountFen: number;
  repeat: boolean;
}

interface PayoutEffect extends Effect {
  resellerName: string;
  payableFen: number;
}

export function PayoutDialog({
  reseller,
  payableFen,
}: {
  reseller: Schemas['ResellerReply'];
  payableFen: number;
}): ReactNode {
  const text = { ...useText(COMMON_TEXT), ...useText(PAYOUTS_TEXT) };
  const path = { id: useTenantId(), payoutId: useNewId('payout') };
  const yuanRule = useYuanRule();
  const today = dayjs(beijingDay());
  return (
    <HighRiskDialog
      title={text.recordFor(reseller.name)}
      description={text.recordDescription}
      initialValues={{ amountFen: payableFen, paidOn: today }}
      repeatable
      send={(fields: Confirmed<Fields>) => {
        const body = {
          ...fields,
          resellerId: reseller.id,
          paidOn: fields.paidOn.format(DAY_FORMAT),
        };
        return api.PUT('/tenants/{id}/payouts/{payoutId}', { params: { path }, body });
      }}
      renderEffect={(effect: PayoutEffect, { paidOn, reference }) => (
        <>
          {effect.repeat && <Alert type="info" showIcon title={text.repeat} />}
          <Facts
            bordered
            facts={[
              { label: text.reseller, children: effect.resellerName },
              { label: text.amount, children: <Yuan fen={effect.amountFen} /> },
              { label: text.payable, children: <Yuan fen={effect.payableFen} /> },
              { label: text.paidOn, children: paidOn.format(DAY_FORMAT) },
              { label: text.reference, children: reference },
            ]}
          />
        </>
      )}
    >
      <Form.Item
        name="amountFen"
        label={text.amount}
        rules={[{ required: true }, yuanRule(1, payableFen)]}
      >
        <YuanInput />
      </Form.Item>
      <Form.Item name="paidOn" label={text.paidOn} rules={[{ required: true }]}>
        <DatePicker allowClear={false} showNow={false} maxDate={today} />
      </Form.Item>
      <Form.Item
        name="reference"
        label={text.reference}
        rules={[{ required: true, whitespace: true }]}
      >
        <Input maxLength={100} autoComplete="off" />
      </Form.Item>
    </HighRiskDialog>
  );
}

export function UndoPayoutDialog({
  payout,
}: {
  payout: Schemas['RecordedPayoutReply'];
}): ReactNode {
  const text = { ...useText(COMMON_TEXT), ...useText(PAYOUTS_TEXT) };
  const path = { id: useTenantId(), correctionId: useNewId('correction') };
  const yuanRule = useYuanRule();
  const { id: payoutId, resellerId, reference } = payout;
  const leftFen = payout.amountFen - payout.undoneFen;
  return (
    <HighRiskDialog
      title={text.undoTitle}
      description={text.undoDescription}
      initialValues={{ amountFen: leftFen }}
      repeatable
      send={(fields: Confirmed<{ amountFen: number }>) =>
        api.PUT('/tenants/{id}/corrections/{correctionId}', {
          params: { path },
          body: {
            ...fields,
            payoutId,
            debit: { account: 'bank' },
            credit: { account: 'resellers', resellerId },
          },
        })
      }
      renderEffect={({ amountFen, repeat }: Effect) => (
        <>
          {repeat && <Alert type="info" showIcon title={text.repeat} />}
          <Facts
            bordered
            facts={[
              { label: text.reseller, children: <ResellerName id={resellerId} /> },
              { label: text.reference, children: reference },
              { label: text.amount, children: <Yuan fen={amountFen} /> },
            ]}
          />
        </>
      )}
    >
      <Form.Item
        name="amountFen"
        label={text.amount}
        rules={[{ required: true }, yuanRule(1, leftFen)]}
      >
        <YuanInput />
      </Form.Item>
    </HighRiskDialog>
  );
}

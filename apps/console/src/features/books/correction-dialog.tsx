import { Alert, Form, Select } from 'antd';
import type { ReactNode } from 'react';
import {
  api,
  COMMON_TEXT,
  type Confirmed,
  DialogButton,
  Facts,
  HighRiskDialog,
  optionsOf,
  ResellerPicker,
  type Schemas,
  useNewId,
  useTenantId,
  useText,
  useYuanRule,
  Yuan,
  YuanInput,
} from '../../frame';
import { ACCOUNT_TEXT } from './books.text';
import { CORRECTION_TEXT } from './correction.text';

type Account = Schemas['SideBody']['account'];
type Purpose = keyof typeof CORRECTION_TEXT.zh.purposes;

const MAX_CORRECTION_FEN = 100_000_000_000;
const SIDES = ['debit', 'credit'] as const;
const ACCOUNTS: Account[] = ['wechat', 'bank', 'resellers', 'operator', 'fees', 'coupons'];

const ACCOUNTS_FOR: Record<Purpose, { debit?: Account; credit?: Account }> = {
  bonus: { debit: 'operator', credit: 'resellers' },
  penalty: { debit: 'resellers', credit: 'operator' },
  withdrawal: { debit: 'bank', credit: 'wechat' },
  outsideRefund: { debit: 'operator', credit: 'wechat' },
  wechatFee: { debit: 'fees', credit: 'wechat' },
  bankFee: { debit: 'fees', credit: 'bank' },
  other: {},
};

interface Fields extends Pick<Schemas['CorrectionRequest'], 'debit' | 'credit' | 'amountFen'> {
  purpose: Purpose;
}

interface Effect extends Record<'debit' | 'credit', { account: Account; resellerName?: string }> {
  amountFen: number;
  repeat: boolean;
}

export function CorrectionButton(): ReactNode {
  return (
    <DialogButton dialog={<CorrectionDialog />}>{useText(CORRECTION_TEXT).title}</DialogButton>
  );
}

function CorrectionDialog(): ReactNode {
  const text = { ...useText(COMMON_TEXT), ...useText(CORRECTION_TEXT) };
  const path = { id: useTenantId(), correctionId: useNewId('correction') };
  const yuanRule = useYuanRule();
  const [form] = Form.useForm<Fields>();
  const purpose = Form.useWatch<Purpose | undefined>('purpose', form);

  function chooseAccounts(chosen: Purpose): void {
    for (const side of SIDES) form.setFieldValue([side, 'account'], ACCOUNTS_FOR[chosen][side]);
  }

  return (
    <HighRiskDialog
      title={text.title}
      description={text.description}
      form={form}
      repeatable
      evidence="optional"
      send={({ debit, credit, amountFen, reason, evidence, confirmation }: Confirmed<Fields>) =>
        api.PUT('/tenants/{id}/corrections/{correctionId}', {
          params: { path },
          body: { debit, credit, amountFen, reason, evidence, confirmation },
        })
      }
      renderEffect={(effect: Effect) => <Posting effect={effect} />}
    >
      <Form.Item name="purpose" label={text.purpose} rules={[{ required: true }]}>
        <Select options={optionsOf(text.purposes)} onChange={chooseAccounts} />
      </Form.Item>
      {SIDES.map((side) => (
        <SideFields key={side} side={side} free={purpose === 'other'} />
      ))}
      <Form.Item
        name="amountFen"
        label={text.amount}
        rules={[{ required: true }, yuanRule(1, MAX_CORRECTION_FEN)]}
      >
        <YuanInput />
      </Form.Item>
    </HighRiskDialog>
  );
}

function SideFields({ side, free }: { side: 'debit' | 'credit'; free: boolean }): ReactNode {
  const text = useText(CORRECTION_TEXT);
  const names = useText(ACCOUNT_TEXT);
  const account = Form.useWatch<Account | undefined>([side, 'account']);
  return (
    <>
      <Form.Item
        name={[side, 'account']}
        label={text[side]}
        hidden={!free}
        rules={[{ required: true }]}
      >
        <Select options={ACCOUNTS.map((value) => ({ value, label: names[value] }))} />
      </Form.Item>
      {account === 'resellers' && (
        <Form.Item
          name={[side, 'resellerId']}
          label={text[`${side}Reseller`]}
          rules={[{ required: true }]}
        >
          <ResellerPicker />
        </Form.Item>
      )}
    </>
  );
}

function Posting({ effect }: { effect: Effect }): ReactNode {
  const text = { ...useText(COMMON_TEXT), ...useText(CORRECTION_TEXT) };
  const names = useText(ACCOUNT_TEXT);
  const sides = SIDES.map((side) => ({
    label: text[side],
    children: [names[effect[side].account], effect[side].resellerName].filter(Boolean).join(' · '),
  }));
  return (
    <>
      {effect.repeat && <Alert type="info" showIcon title={text.repeat} />}
      <Facts
        bordered
        facts={[...sides, { label: text.amount, children: <Yuan fen={effect.amountFen} /> }]}
      />
    </>
  );
}

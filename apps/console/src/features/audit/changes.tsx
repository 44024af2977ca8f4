import { Checkbox, Flex, Typography } from 'antd';
import { createElement, type ReactNode, useState } from 'react';
import {
  lookUp,
  MachineName,
  Nothing,
  PlainTable,
  ResellerName,
  ROLE_TEXT,
  StoreName,
  TenantName,
  Time,
  useText,
  Yuan,
} from '../../frame';
import { ACCOUNT_TEXT } from '../books';
import { FULFILMENT_TEXT, PAYMENT_TEXT } from '../orders';
import { AUDIT_TEXT } from './audit.text';
import { compare, type Line, type Scalar } from './difference.rules';
import { FIELD_TEXT } from './field.text';
import { VALUE_TEXT } from './value.text';

const CHOICES = [
  'state',
  'status',
  'kind',
  'payment',
  'fulfilment',
  'onFailure',
  'account',
  'role',
];
const TIME_FIELD = /(At|From|Until|Since)$/;
const NAMES = {
  tenantId: TenantName,
  storeId: StoreName,
  storeIds: StoreName,
  machineId: MachineName,
  resellerId: ResellerName,
  parentId: ResellerName,
};

/** What an action changed, field by field. */
export function Changes({ before, after }: { before: object; after: object }): ReactNode {
  const text = useText(AUDIT_TEXT);
  const fields = useText(FIELD_TEXT);
  const [showAll, setShowAll] = useState(false);
  // The entry has the evidence in a place of its own.
  const lines = compare(before, after).filter(({ path }) => path[0] !== 'evidence');
  const unchanged = lines.filter(({ changed }) => !changed).length;
  const shown = lines.filter(({ changed }) => changed || showAll);
  const labelOf = ({ path }: Line): string =>
    path
      .map((step) => (typeof step === 'number' ? `#${step}` : (lookUp(fields, step) ?? step)))
      .join(' ');

  return (
    <Flex vertical gap={8}>
      {shown.length === 0 && <Typography.Text type="secondary">{text.noChange}</Typography.Text>}
      {shown.length > 0 && (
        <PlainTable<Line>
          size="small"
          scroll={undefined}
          dataSource={shown}
          rowKey={({ path }) => path.join('.')}
          columns={[
            { title: text.field, render: (_, line) => labelOf(line) },
            { title: text.before, render: (_, line) => <Values line={line} side="before" /> },
            { title: text.after, render: (_, line) => <Values line={line} side="after" /> },
          ]}
        />
      )}
      {unchanged > 0 && (
        <Checkbox checked={showAll} onChange={({ target }) => setShowAll(target.checked)}>
          {text.showUnchanged(unchanged)}
        </Checkbox>
      )}
    </Flex>
  );
}

function Values({ line, side }: { line: Line; side: 'before' | 'after' }): ReactNode {
  if (line[side].length === 0) return <Nothing />;
  return line[side].map((value, index) => (
    <div key={index}>
      <Typography.Text strong={line.changed && side === 'after'}>
        <Value field={String(line.path.at(-1))} value={value} />
      </Typography.Text>
    </div>
  ));
}

function Value({ field, value }: { field: string; value: Scalar }): ReactNode {
  const text = useText(AUDIT_TEXT);
  const words = {
    ...useText(PAYMENT_TEXT),
    ...useText(FULFILMENT_TEXT),
    ...useText(ACCOUNT_TEXT),
    ...useText(VALUE_TEXT),
    ...useText(ROLE_TEXT),
  };
  if (typeof value === 'boolean') return value ? text.yes : text.no;
  if (typeof value === 'number') {
    if (field.endsWith('Fen')) return <Yuan fen={value} />;
    return field === 'bps' ? `${value / 100}%` : value;
  }
  if (TIME_FIELD.test(field)) return <Time at={value} />;
  if (CHOICES.includes(field)) return lookUp(words, value) ?? value;
  const name = lookUp(NAMES, field);
  return name ? createElement(name, { id: value }) : value;
}

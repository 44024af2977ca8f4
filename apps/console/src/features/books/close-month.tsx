import { Alert } from 'antd';
import type { ReactNode } from 'react';
import {
  api,
  beijingDay,
  type Confirmed,
  DialogButton,
  Facts,
  HighRiskDialog,
  type Schemas,
  Time,
  useTenantId,
  useText,
} from '../../frame';
import { BOOKS_TEXT } from './books.text';
import { AccountsTable } from './sum-tables';

interface Props extends Pick<Schemas['MonthReply'], 'month' | 'state'> {
  readonly size?: 'small';
}

/** Shows nothing unless the month is open and has ended. */
export function CloseMonthButton({ month, state, size }: Props): ReactNode {
  const text = useText(BOOKS_TEXT);
  const path = { id: useTenantId(), month };
  if (state === 'closed' || beijingDay().startsWith(month)) return null;

  const dialog = (
    <HighRiskDialog
      title={text.closeTitle(month)}
      description={text.closeDescription}
      width={720}
      send={(body: Confirmed) =>
        api.POST('/tenants/{id}/months/{month}/close', { params: { path }, body })
      }
      renderEffect={(effect: Schemas['ClosingEffect']) => <Closing effect={effect} />}
    />
  );
  return (
    <DialogButton type="primary" size={size} dialog={dialog}>
      {text.closeMonth}
    </DialogButton>
  );
}

function Closing({ effect }: { effect: Schemas['ClosingEffect'] }): ReactNode {
  const text = useText(BOOKS_TEXT);
  const { accounts, lineCount, payableFrom, unreconciledDays, openDifferences } = effect;
  return (
    <>
      {unreconciledDays > 0 && (
        <Alert type="error" showIcon title={text.unreconciled(unreconciledDays)} />
      )}
      {openDifferences > 0 && (
        <Alert type="error" showIcon title={text.openDifferences(openDifferences)} />
      )}
      <AccountsTable accounts={accounts} size="small" />
      <Facts
        facts={[
          { label: text.lineCount, children: String(lineCount) },
          { label: text.payableFrom, children: <Time at={payableFrom} /> },
        ]}
      />
    </>
  );
}

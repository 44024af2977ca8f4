import { Alert, DatePicker, Flex, Form, Tag, Typography } from 'antd';
import dayjs, { type Dayjs } from 'dayjs';
import type { ReactNode } from 'react';
import {
  api,
  beijingDay,
  DAY_FORMAT,
  Facts,
  FormDialog,
  PagedTable,
  type Schemas,
  Time,
  useText,
} from '../../frame';
import { RECONCILIATION_TEXT } from './reconciliation.text';

type Run = Schemas['RunReply'];

export function Runs({ tenantId }: { tenantId: string }): ReactNode {
  const text = useText(RECONCILIATION_TEXT);
  return (
    <PagedTable
      queryKey={['reconciliations', tenantId]}
      load={(page) => api.GET('/reconciliations', { params: { query: { ...page, tenantId } } })}
      rowKey={({ date }) => date}
      empty={text.noRuns}
      columns={[
        { title: text.date, dataIndex: 'date', className: 'figure' },
        { title: text.result, render: (_, run) => <Verdict run={run} /> },
        { title: text.bill, render: (_, { bill }) => text.bills[bill] },
        { title: text.orders, dataIndex: 'orders', align: 'right' },
        { title: text.inFlight, dataIndex: 'inFlight', align: 'right' },
        { title: text.ranAt, render: (_, { ranAt }) => <Time at={ranAt} /> },
      ]}
    />
  );
}

/** No differences means a clean day only if the run is complete. */
function Verdict({ run: { complete, differenceCount, problem } }: { run: Run }): ReactNode {
  const text = useText(RECONCILIATION_TEXT);
  return (
    <Flex wrap gap={4}>
      {differenceCount > 0 && <Tag color="red">{text.differing(differenceCount)}</Tag>}
      {!complete && <Tag color="orange">{text.incomplete}</Tag>}
      {complete && differenceCount === 0 && <Tag color="green">{text.clean}</Tag>}
      {problem && <Typography.Text type="secondary">{problem}</Typography.Text>}
    </Flex>
  );
}

export function RunDialog({ tenantId }: { tenantId: string }): ReactNode {
  const text = useText(RECONCILIATION_TEXT);
  return (
    <FormDialog
      title={text.run}
      description={text.runDescription}
      okText={text.run}
      initialValues={{ day: dayjs(beijingDay(1)) }}
      send={({ day }: { day: Dayjs }) =>
        api.POST('/reconciliations', { body: { tenantId, date: day.format(DAY_FORMAT) } })
      }
      renderResult={(run) => (
        <>
          <Facts
            bordered
            facts={[
              { label: text.date, children: run.date },
              { label: text.result, children: <Verdict run={run} /> },
              { label: text.bill, children: text.bills[run.bill] },
              { label: text.orders, children: String(run.orders) },
              { label: text.inFlight, children: String(run.inFlight) },
            ]}
          />
          {!run.complete && <Alert type="info" showIcon title={text.incompleteNote} />}
        </>
      )}
    >
      <Form.Item
        name="day"
        label={text.date}
        rules={[{ required: true, message: text.dateMissing }]}
      >
        <DatePicker allowClear={false} showNow={false} maxDate={dayjs(beijingDay())} />
      </Form.Item>
    </FormDialog>
  );
}

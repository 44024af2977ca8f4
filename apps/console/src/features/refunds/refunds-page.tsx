import { Card, Flex, Tag, Typography } from 'antd';
import type { ReactNode } from 'react';
import {
  api,
  COMMON_TEXT,
  type Confirmed,
  DialogButton,
  Facts,
  HighRiskDialog,
  OrderLink,
  Page,
  PagedTable,
  type Schemas,
  TenantName,
  Time,
  useOptionalTenantId,
  useText,
  Yuan,
} from '../../frame';
import { REFUNDS_TEXT, STATE_TEXT } from './refunds.text';

type Refund = Schemas['RefundReply'];

const REFRESH_MS = 5_000;

const COLOURS: Record<Refund['state'], string> = {
  owed: 'orange',
  processing: 'blue',
  abnormal: 'red',
  closed: 'red',
  succeeded: 'green',
};

export default function RefundsPage(): ReactNode {
  const text = { ...useText(COMMON_TEXT), ...useText(REFUNDS_TEXT) };
  const tenantId = useOptionalTenantId();
  return (
    <Page title={text.title} description={text.description}>
      <PagedTable
        queryKey={['refunds']}
        load={(query) => api.GET('/refunds', { params: { query } })}
        refreshMs={REFRESH_MS}
        rowKey={({ refundNo }) => refundNo}
        empty={text.none}
        columns={[
          { title: text.since, render: (_, { owedSince }) => <Time at={owedSince} /> },
          {
            title: text.tenant,
            hidden: tenantId !== null,
            render: (_, refund) => <TenantName id={refund.tenantId} />,
          },
          { title: text.order, render: (_, { orderNo }) => <OrderLink orderNo={orderNo} /> },
          {
            title: text.amount,
            align: 'right',
            render: (_, { amountFen }) => <Yuan fen={amountFen} />,
          },
          { title: text.situation, render: (_, refund) => <Situation refund={refund} /> },
          { title: text.actions, render: (_, refund) => <RetryButton refund={refund} /> },
        ]}
        card={(refund) => (
          <Card
            size="small"
            title={<OrderLink orderNo={refund.orderNo} />}
            extra={<Yuan fen={refund.amountFen} />}
          >
            <Flex vertical gap={12}>
              <Situation refund={refund} />
              <Flex align="center" justify="space-between">
                <Time at={refund.owedSince} />
                <RetryButton refund={refund} />
              </Flex>
            </Flex>
          </Card>
        )}
      />
    </Page>
  );
}

function Situation({ refund }: { refund: Refund }): ReactNode {
  const text = useText(REFUNDS_TEXT);
  const { name, next } = useText(STATE_TEXT)[refund.state];
  return (
    <Flex vertical gap={4}>
      <span>
        <Tag color={COLOURS[refund.state]}>{name}</Tag> {next}
      </span>
      {refund.problem && <Typography.Text type="secondary">{refund.problem}</Typography.Text>}
      <Typography.Text type="secondary" copyable={{ text: refund.outRefundNo }}>
        {text.outRefundNo} {refund.outRefundNo}
      </Typography.Text>
    </Flex>
  );
}

function RetryButton({ refund }: { refund: Refund }): ReactNode {
  const text = useText(REFUNDS_TEXT);
  return <DialogButton dialog={<RetryDialog refund={refund} />}>{text.retry}</DialogButton>;
}

function RetryDialog({ refund: { refundNo, orderNo, amountFen } }: { refund: Refund }): ReactNode {
  const text = { ...useText(COMMON_TEXT), ...useText(REFUNDS_TEXT) };
  return (
    <HighRiskDialog
      title={text.retry}
      description={text.retryDescription}
      success={text.retried}
      evidence="optional"
      send={(body: Confirmed) =>
        api.POST('/refunds/{refundNo}/retry', { params: { path: { refundNo } }, body })
      }
      renderEffect={() => (
        <Facts
          bordered
          facts={[
            { label: text.order, children: orderNo },
            { label: text.amount, children: <Yuan fen={amountFen} /> },
          ]}
        />
      )}
    />
  );
}

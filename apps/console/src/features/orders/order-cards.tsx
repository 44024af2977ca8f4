import { Card, Flex, Typography } from 'antd';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import {
  BOOKKEEPERS,
  COMMON_TEXT,
  Facts,
  Nothing,
  PlainTable,
  Time,
  useHasRole,
  useText,
  Yuan,
  yuan,
} from '../../frame';
import { ACTIONS_TEXT } from './actions.text';
import type { Order } from './order';
import { GoodsText } from './order-parts';
import { ORDERS_TEXT } from './orders.text';

export function DetailsCard({ order }: { order: Order }): ReactNode {
  const text = { ...useText(COMMON_TEXT), ...useText(ORDERS_TEXT) };
  const keepsBooks = useHasRole(BOOKKEEPERS);
  const { purchase, print, progress, transactionId, walletId, returnedCoins = 0 } = order;
  const { refundedFen, refundOwedFen, lossFen, round } = order;
  return (
    <Card size="small" title={text.details}>
      <Facts
        facts={[
          { label: text.placedAt, children: <Time at={order.createdAt} /> },
          {
            label: text.store,
            children: <Link to={`/stores/${order.storeId}`}>{order.storeName}</Link>,
          },
          {
            label: text.machine,
            children: <Link to={`/machines/${order.machineId}`}>{order.machineName}</Link>,
          },
          order.kind === 'arcade' && {
            label: text.imei,
            children: <Copyable value={order.deviceId} />,
          },
          { label: text.goods, children: <GoodsText order={order} /> },
          !!print && {
            label: text.options,
            children: [print.paper, text.colour(print.colour), text.duplex(print.duplex)].join(
              ' · ',
            ),
          },
          !!progress && {
            label: text.progress,
            children: text.printed(progress.printed, progress.jobsAhead),
          },
          order.finishedAt !== null && {
            label: text.delivered,
            children: text.quantity(purchase, order.delivered),
          },
          round > 1 && { label: text.rounds, children: round },
          { label: text.amount, children: <Yuan fen={order.amountFen} /> },
          refundedFen + returnedCoins > 0 && {
            label: text.refunded,
            children:
              returnedCoins > 0 ? text.quantity(purchase, returnedCoins) : yuan(refundedFen),
          },
          refundOwedFen > 0 && { label: text.refundOwed, children: <Yuan fen={refundOwedFen} /> },
          lossFen > 0 && { label: text.loss, children: <Yuan fen={lossFen} /> },
          {
            label: text.transaction,
            children: transactionId ? <Copyable value={transactionId} /> : <Nothing />,
          },
          keepsBooks &&
            walletId !== undefined && {
              label: text.wallet,
              children: <Link to={`/wallets/${walletId}`}>{text.showWallet}</Link>,
            },
        ]}
      />
    </Card>
  );
}

function Copyable({ value }: { value: string }): ReactNode {
  return <Typography.Text copyable>{value}</Typography.Text>;
}

export function EarningsCard({ earnings }: Pick<Order, 'earnings'>): ReactNode {
  const text = useText(ORDERS_TEXT);
  return (
    <Card size="small" title={text.earnings}>
      {earnings?.length ? (
        <PlainTable
          size="small"
          rowKey="beneficiary"
          dataSource={earnings}
          columns={[
            {
              title: text.beneficiary,
              render: (_, { beneficiary, name }) =>
                beneficiary === 'operator' ? text.operator : name,
            },
            {
              title: text.net,
              align: 'end',
              render: (_, { amountFen }) => <Yuan fen={amountFen} />,
            },
            {
              title: text.reversed,
              align: 'end',
              render: (_, { reversedFen }) => <Yuan fen={reversedFen || null} />,
            },
          ]}
        />
      ) : (
        <Typography.Text type="secondary">
          {earnings ? text.noEarnings : text.earningsUnknown}
        </Typography.Text>
      )}
    </Card>
  );
}

export function DecisionsCard({ order }: { order: Order }): ReactNode {
  const { decisions: title, quantity } = useText(ORDERS_TEXT);
  const text = { ...useText(COMMON_TEXT), ...useText(ACTIONS_TEXT) };
  const entries = [
    ...order.decisions.map((one) => ({
      ...one,
      name: text[one.action],
      result: { label: text.had, children: quantity(order.purchase, one.after.delivered) },
    })),
    ...order.reversals.map((one) => {
      const coins = one.before.coins - one.after.coins;
      const children = coins > 0 ? quantity('coins', coins) : yuan(one.refundFen);
      return { ...one, name: text.refundDelivered, result: { label: text.givenBack, children } };
    }),
  ];
  if (entries.length === 0) return null;
  return (
    <Card size="small" title={title}>
      <Flex vertical gap={16}>
        {entries.map(({ name, at, staffName, reason, evidence, result }) => (
          <Flex key={at} vertical gap={8}>
            <span>
              <strong>{name}</strong> · {staffName} · <Time at={at} />
            </span>
            <Facts
              facts={[
                result,
                { label: text.reason, children: reason },
                { label: text.evidence, children: evidence },
              ]}
            />
          </Flex>
        ))}
      </Flex>
    </Card>
  );
}

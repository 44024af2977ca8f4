import { App, Button, Flex, Segmented, Typography } from 'antd';
import type { ReactNode } from 'react';
import {
  api,
  COMMON_TEXT,
  type Confirmed,
  dataOf,
  DialogButton,
  Facts,
  FilterBar,
  HighRiskDialog,
  keyIn,
  lookUp,
  optionsOf,
  OrderLink,
  PagedTable,
  type Schemas,
  SearchBox,
  TenantName,
  Time,
  useAction,
  useFilters,
  useOptionalTenantId,
  useText,
} from '../../frame';
import { KIND_TEXT, NEXT_STEP_TEXT, REPAIRABLE, SOURCE_TEXT } from './kinds.text';
import { RECONCILIATION_TEXT } from './reconciliation.text';

type Difference = Schemas['DifferenceReply'];
type BothSides = Pick<Difference, 'left' | 'right'>;

export function Differences(): ReactNode {
  const text = { ...useText(COMMON_TEXT), ...useText(RECONCILIATION_TEXT) };
  const tenantId = useOptionalTenantId();
  const [filters, setFilters] = useFilters('state', 'orderNo');
  const state = keyIn(text.states, filters.state) ?? 'open';
  const { orderNo } = filters;

  return (
    <Flex vertical gap={16}>
      <FilterBar>
        <Segmented
          options={optionsOf(text.states)}
          value={state}
          onChange={(chosen) => setFilters({ state: chosen })}
        />
        <SearchBox
          label={text.orderNo}
          value={orderNo}
          onChange={(typed) => setFilters({ orderNo: typed })}
        />
      </FilterBar>
      <PagedTable
        queryKey={['differences', state, orderNo]}
        load={(page) => api.GET('/differences', { params: { query: { ...page, state, orderNo } } })}
        rowKey={({ id }) => id}
        empty={state === 'open' && !orderNo ? text.noneOpen : text.noMatch}
        columns={[
          {
            title: text.tenant,
            hidden: tenantId !== null,
            render: (_, one) => <TenantName id={one.tenantId} />,
          },
          {
            title: text.differences,
            width: '26%',
            render: (_, one) => <Subject difference={one} />,
          },
          {
            title: text.sides,
            className: 'prose',
            render: (_, one) => <Sides left={one.left} right={one.right} />,
          },
          {
            title: state === 'open' ? text.nextStep : text.result,
            width: '36%',
            className: 'prose',
            render: (_, one) =>
              one.state === 'open' ? <NextStep difference={one} /> : <Ending difference={one} />,
          },
        ]}
      />
    </Flex>
  );
}

function Subject({
  difference: { kind, orderNo, subject, date },
}: {
  difference: Difference;
}): ReactNode {
  const text = useText(RECONCILIATION_TEXT);
  return (
    <Flex vertical gap={2}>
      <Typography.Text strong>{lookUp(useText(KIND_TEXT), kind) ?? kind}</Typography.Text>
      {orderNo ? <OrderLink orderNo={orderNo} /> : subject}
      <Typography.Text type="secondary">{text.foundOn(date)}</Typography.Text>
    </Flex>
  );
}

function Sides({ left, right }: BothSides): ReactNode {
  const sources = useText(SOURCE_TEXT);
  const items = [left, right].map(({ source, says }) => ({
    label: lookUp(sources, source) ?? source,
    children: says,
  }));
  return <Facts facts={items} />;
}

function NextStep({ difference }: { difference: Difference }): ReactNode {
  const text = useText(RECONCILIATION_TEXT);
  const { message } = App.useApp();
  const { id, kind, nextStep } = difference;
  const repair = useAction(async () => {
    const { state } = await dataOf(
      api.POST('/differences/{id}/repair', { params: { path: { id } } }),
    );
    void (state === 'repaired' ? message.success(text.repaired) : message.warning(text.stillOpen));
  });
  return (
    <Flex vertical gap={8}>
      {lookUp(useText(NEXT_STEP_TEXT), kind) ?? nextStep}
      <Flex wrap gap={8}>
        {REPAIRABLE.has(kind) && (
          <Button loading={repair.isPending} onClick={() => repair.run()}>
            {text.repair}
          </Button>
        )}
        <DialogButton dialog={<ExplainDialog difference={difference} />}>
          {text.explain}
        </DialogButton>
      </Flex>
    </Flex>
  );
}

function Ending({
  difference: { state, explanation, explainedBy, closedAt },
}: {
  difference: Difference;
}): ReactNode {
  const text = useText(RECONCILIATION_TEXT);
  return (
    <Flex vertical gap={2}>
      {explanation ?? text.states[state]}
      <Typography.Text type="secondary">
        {explainedBy} <Time at={closedAt} />
      </Typography.Text>
    </Flex>
  );
}

function ExplainDialog({ difference }: { difference: Difference }): ReactNode {
  const text = useText(RECONCILIATION_TEXT);
  const path = { id: difference.id };
  return (
    <HighRiskDialog
      title={text.explain}
      description={text.explainDescription}
      evidence="optional"
      send={(body: Confirmed) => api.POST('/differences/{id}/explain', { params: { path }, body })}
      renderEffect={({ left, right }: BothSides) => (
        <>
          <Subject difference={difference} />
          <Sides left={left} right={right} />
        </>
      )}
    />
  );
}

import { Card, Col, Form, type FormRule, Row, Tag } from 'antd';
import type { ReactNode } from 'react';
import {
  api,
  COMMON_TEXT,
  DialogButton,
  FormDialog,
  OWNERS,
  PlainTable,
  type Schemas,
  useHasRole,
  useText,
  useYuanRule,
  Yuan,
  YuanInput,
} from '../../frame';
import { MAX_PRICE_FEN } from '../prices';
import {
  BASE,
  canPrint,
  keyOf,
  listOf,
  OPTIONS,
  type PriceTable,
  type PrintOption,
  tableOf,
} from './prices.rules';
import { PRINTERS_TEXT } from './printers.text';

interface Props {
  readonly printer: Schemas['PrinterReply'];
}

function useOptionName(): (option: PrintOption) => string {
  const text = useText(PRINTERS_TEXT);
  return ({ paper, colour, duplex }) =>
    [paper, colour ? text.colour : text.mono, duplex ? text.duplex : text.simplex].join(' · ');
}

export function PricesCard({ printer }: Props): ReactNode {
  const text = { ...useText(COMMON_TEXT), ...useText(PRINTERS_TEXT) };
  const nameOf = useOptionName();
  const table = tableOf(printer);
  const edit = useHasRole(OWNERS) && (
    <DialogButton dialog={<PricesDialog printer={printer} />}>{text.editPrices}</DialogButton>
  );

  function saleOf(option: PrintOption): ReactNode {
    if (!printer.capabilities) return <Tag>{text.notReported}</Tag>;
    if (!canPrint(printer.capabilities, option)) return <Tag>{text.cannotPrint}</Tag>;
    if (printer.unavailableReason !== null) return <Tag>{text.paused}</Tag>;
    return <Tag color="success">{text.onSale}</Tag>;
  }
  return (
    <Card title={text.prices} extra={edit}>
      <PlainTable
        rowKey={keyOf}
        dataSource={OPTIONS.filter((option) => keyOf(option) in table)}
        columns={[
          { title: text.option, render: (_, option) => nameOf(option) },
          { title: text.sidePrice, render: (_, option) => <Yuan fen={table[keyOf(option)]} /> },
          { title: text.state, render: (_, option) => saleOf(option) },
        ]}
      />
    </Card>
  );
}

function PricesDialog({ printer }: Props): ReactNode {
  const { id, capabilities } = printer;
  const text = useText(PRINTERS_TEXT);
  const nameOf = useOptionName();
  const yuanRule = useYuanRule();

  // In a colour job, the sides without colour cost the mono price.
  const needsMono =
    (monoKey: string): FormRule =>
    (form) => ({
      validator(_rule, fen: unknown) {
        const lacks = typeof fen === 'number' && typeof form.getFieldValue(monoKey) !== 'number';
        return lacks ? Promise.reject(new Error(text.monoNeeded)) : Promise.resolve();
      },
    });

  function fieldOf(option: PrintOption): ReactNode {
    const [key, monoKey] = [keyOf(option), keyOf({ ...option, colour: false })];
    const own = option.colour
      ? needsMono(monoKey)
      : { required: key === keyOf(BASE), message: text.baseNeeded };
    return (
      <Col key={key} span={12}>
        <Form.Item
          name={key}
          label={nameOf(option)}
          extra={capabilities && !canPrint(capabilities, option) && text.cannotPrint}
          dependencies={option.colour ? [monoKey] : []}
          rules={[own, yuanRule(1, MAX_PRICE_FEN)]}
        >
          <YuanInput />
        </Form.Item>
      </Col>
    );
  }
  return (
    <FormDialog
      title={text.editPrices}
      description={text.pricesMean}
      initialValues={tableOf(printer)}
      send={(table: PriceTable) =>
        api.PUT('/printers/{id}/price', { params: { path: { id } }, body: listOf(table) })
      }
    >
      <Row gutter={16}>{OPTIONS.map(fieldOf)}</Row>
    </FormDialog>
  );
}

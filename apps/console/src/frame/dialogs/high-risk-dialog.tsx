import { Alert, Button, Form, Typography } from 'antd';
import { type ReactNode, useId, useState } from 'react';
import { type Answer, dataOf } from '../api/client';
import { hasCode, isRefusal } from '../api/problem';
import { refreshAll } from '../api/query-client';
import { COMMON_TEXT } from '../words/common.text';
import { useText } from '../words/language';
import { type ChangeProps, useEnding, useOneAtATime } from './change';
import { Dialog } from './dialog';
import { useCloseDialog } from './dialog-host';
import { Failure } from './failure';
import { GivenGrounds, type Grounds, GroundsFields, type GroundsProps } from './grounds';
import { HIGH_RISK_TEXT } from './high-risk.text';

/** The dialog's own fields, with what every high-risk request carries. */
export type Confirmed<Values = object> = Values & Grounds & { confirmation?: string };

interface Props<Values, Reply, Effect> extends ChangeProps<Values, Reply>, GroundsProps {
  /** Called for both requests, and must make the same request of the same values. */
  readonly send: (body: Confirmed<Values>) => Promise<Answer<Reply>>;
  /** What is about to happen: the server's `effect`, where the route has one, and the fields. */
  readonly renderEffect?: (effect: Effect, values: Values) => ReactNode;
  /** The request carries an id from `useNewId`, so it may be repeated if its outcome is unknown. */
  readonly repeatable?: boolean;
}

type Step<Values, Effect> =
  | { readonly kind: 'editing'; readonly error?: unknown }
  | { readonly kind: 'confirming'; readonly body: Confirmed<Values>; readonly effect: Effect }
  | { readonly kind: 'unknown'; readonly body: Confirmed<Values>; readonly error: unknown };

/** Asks for the fields and a reason, shows what the server would do, and then confirms that. */
export function HighRiskDialog<Values, Reply, Effect = undefined>(
  props: Props<Values, Reply, Effect>,
): ReactNode {
  const { title, description, width, form, initialValues, children, okText } = props;
  const { send, renderEffect, repeatable, evidence } = props;
  const text = { ...useText(COMMON_TEXT), ...useText(HIGH_RISK_TEXT) };
  const formId = useId();
  const close = useCloseDialog();
  const { succeed, result } = useEnding(props);
  const [busy, run] = useOneAtATime();
  const [step, setStep] = useState<Step<Values, Effect>>({ kind: 'editing' });
  // No later step may say that nothing has changed, or the user would start afresh under a new id.
  const [mayBeDone, setMayBeDone] = useState(false);

  async function ask(body: Confirmed<Values>): Promise<void> {
    try {
      // The server should ask first. If it has acted all the same, that must not be hidden.
      succeed(await dataOf(send({ ...body, confirmation: undefined })));
      refreshAll();
    } catch (error) {
      if (hasCode(error, 'confirmation_required')) {
        const { confirmation, effect } = error.document as { confirmation: string; effect: Effect };
        setStep({ kind: 'confirming', body: { ...body, confirmation }, effect });
      } else if (step.kind === 'unknown' && !isRefusal(error)) {
        // A repeat that does not get through leaves the first try as uncertain as it was.
        setStep({ ...step, error });
      } else {
        setStep({ kind: 'editing', error });
      }
    }
  }

  async function confirm(body: Confirmed<Values>): Promise<void> {
    try {
      succeed(await dataOf(send(body)));
    } catch (error) {
      // A browser may resend a request by itself, and then hears only of the spent confirmation.
      const refused = isRefusal(error) && error.code !== 'confirmation_used';
      if (!refused) setMayBeDone(true);
      setStep(refused ? { kind: 'editing', error } : { kind: 'unknown', body, error });
    }
    refreshAll();
  }

  // Each button has a key, so that neither focus nor a held Enter passes on to the next step's.
  function footer(): ReactNode {
    switch (step.kind) {
      case 'editing':
        return [
          <Button key="cancel" disabled={busy} onClick={close}>
            {text.cancel}
          </Button>,
          <Button key="next" type="primary" loading={busy} htmlType="submit" form={formId}>
            {text.next}
          </Button>,
        ];
      case 'confirming':
        return [
          <Button key="back" disabled={busy} onClick={() => setStep({ kind: 'editing' })}>
            {text.back}
          </Button>,
          <Button
            key="confirm"
            type="primary"
            danger
            loading={busy}
            // The second half of a double click on the button that was here is no confirmation.
            onClick={({ detail: clicks }) => clicks <= 1 && run(() => confirm(step.body))}
          >
            {okText ?? text.confirm}
          </Button>,
        ];
      case 'unknown':
        return [
          <Button key="close" disabled={busy} onClick={close}>
            {text.close}
          </Button>,
          repeatable && (
            <Button
              key="again"
              type="primary"
              loading={busy}
              onClick={() => run(() => ask(step.body))}
            >
              {text.again}
            </Button>
          ),
        ];
    }
  }

  if (result) {
    return (
      <Dialog title={title} width={width} locked footer={result.footer}>
        {result.body}
      </Dialog>
    );
  }
  return (
    <Dialog title={title} width={width} locked={busy} footer={footer()}>
      {description && step.kind !== 'unknown' && <div>{description}</div>}
      <Form<Values>
        name={formId}
        layout="vertical"
        hidden={step.kind !== 'editing'}
        form={form}
        initialValues={initialValues}
        scrollToFirstError
        onFinish={(values) => run(() => ask(values as Confirmed<Values>))}
      >
        {children}
        <GroundsFields evidence={evidence} />
      </Form>
      {step.kind === 'editing' && <Failure error={step.error} />}
      {step.kind === 'confirming' && (
        <>
          {renderEffect?.(step.effect, step.body)}
          <GivenGrounds grounds={step.body} />
          {!mayBeDone && <Alert type="warning" showIcon title={text.check} />}
        </>
      )}
      {mayBeDone && step.kind !== 'unknown' && (
        <Alert type="warning" showIcon title={text.mayBeDone} />
      )}
      {step.kind === 'unknown' && (
        <>
          <Alert
            type="warning"
            showIcon
            title={text.unknown}
            description={repeatable ? text.safeToRepeat : text.lookFirst}
          />
          {step.error instanceof Error && step.error.message && (
            <Typography.Text type="secondary" lang="en">
              {step.error.message}
            </Typography.Text>
          )}
        </>
      )}
    </Dialog>
  );
}

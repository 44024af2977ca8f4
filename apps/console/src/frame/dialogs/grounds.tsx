import { Form, Input, Typography } from 'antd';
import type { ReactNode } from 'react';
import { COMMON_TEXT } from '../words/common.text';
import { useText } from '../words/language';
import { HIGH_RISK_TEXT } from './high-risk.text';

/** Why a high-risk action is taken, for the audit log. */
export interface Grounds {
  reason: string;
  evidence?: string;
}

export interface GroundsProps {
  /** An action that compensates someone asks what it rests on. */
  readonly evidence?: 'required' | 'optional';
}

export function GroundsFields({ evidence }: GroundsProps): ReactNode {
  const text = { ...useText(COMMON_TEXT), ...useText(HIGH_RISK_TEXT) };
  return (
    <>
      {evidence && (
        <Form.Item
          name="evidence"
          label={text.evidence}
          extra={text.evidenceHint}
          // The server refuses a blank one.
          normalize={(typed: string) => (typed.trim() ? typed : undefined)}
          rules={[{ required: evidence === 'required', message: text.evidenceMissing }]}
        >
          <Input.TextArea rows={2} maxLength={1_000} />
        </Form.Item>
      )}
      <Form.Item
        name="reason"
        label={text.reason}
        extra={text.reasonHint}
        rules={[{ required: true, whitespace: true, message: text.reasonMissing }]}
      >
        <Input maxLength={500} autoComplete="off" />
      </Form.Item>
    </>
  );
}

export function GivenGrounds({ grounds }: { grounds: Grounds }): ReactNode {
  const text = useText(COMMON_TEXT);
  const given = (['evidence', 'reason'] as const).filter((name) => grounds[name]);
  return given.map((name) => (
    <div key={name}>
      <Typography.Text type="secondary">{text[name]}</Typography.Text>
      <div>{grounds[name]}</div>
    </div>
  ));
}

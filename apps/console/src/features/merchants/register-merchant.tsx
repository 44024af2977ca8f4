import { Col, Form, Radio, Row } from 'antd';
import { type ReactNode, useState } from 'react';
import { api, type Confirmed, Facts, HighRiskDialog, type Schemas, useText } from '../../frame';
import { KeyField, type KeyName, PemField } from './key-fields';
import { MERCHANTS_TEXT } from './merchants.text';

type Values = Record<KeyName, string>;

/** All that the second step repeats. The rest is secret. */
const SHOWN = ['mchId', 'appId', 'merchantSerial', 'wechatKeyId'] as const;

interface Props {
  readonly title: string;
  readonly tenantId: string;
  /** The one whose keys are entered again. */
  readonly merchant?: Schemas['MerchantReply'];
  readonly appId?: string;
}

export function RegisterMerchant({ title, tenantId, merchant, appId }: Props): ReactNode {
  const text = useText(MERCHANTS_TEXT);
  const wechatKeyId = merchant?.wechatKeys.find(({ kind }) => kind === 'public_key')?.id;
  const [hasPublicKey, setHasPublicKey] = useState(!merchant || wechatKeyId !== undefined);

  return (
    <HighRiskDialog
      title={title}
      width={800}
      success={text.registered}
      description={merchant ? text.replaceAbout : text.registerAbout}
      initialValues={{
        mchId: merchant?.mchId,
        merchantSerial: merchant?.merchantSerial,
        appId,
        wechatKeyId,
      }}
      send={({ mchId, ...keys }: Confirmed<Values>) =>
        api.PUT('/merchants/{mchId}', { params: { path: { mchId } }, body: { ...keys, tenantId } })
      }
      renderEffect={(_effect, values) => (
        <Facts
          bordered
          facts={SHOWN.filter((key) => key in values).map((key) => ({
            key,
            label: text.fields[key],
            children: values[key],
          }))}
        />
      )}
    >
      <Pair
        left={<KeyField name="mchId" pattern={/^\d{1,32}$/} disabled={merchant !== undefined} />}
        right={<KeyField name="apiV3Key" pattern={/^[!-~]{32}$/} secret />}
      />
      <Pair
        left={<KeyField name="appId" pattern={/^[\w-]{1,32}$/} />}
        right={<KeyField name="appSecret" pattern={/^\w{1,128}$/} secret />}
      />
      <Pair
        left={<KeyField name="merchantSerial" pattern={/^[\da-f]{1,64}$/i} />}
        right={
          <PemField name="merchantPrivateKeyPem" pattern={/BEGIN (RSA )?PRIVATE KEY/} secret />
        }
      />
      <Form.Item label={text.verifyWith} extra={!hasPublicKey && text.certificateHint}>
        <Radio.Group
          value={hasPublicKey}
          onChange={({ target }) => setHasPublicKey(target.value === true)}
          options={[
            { value: true, label: text.publicKey },
            { value: false, label: text.certificate },
          ]}
        />
      </Form.Item>
      {hasPublicKey && (
        <Pair
          left={<KeyField name="wechatKeyId" pattern={/^PUB_KEY_ID_\d{1,64}$/i} />}
          right={<PemField name="wechatPublicKeyPem" pattern={/BEGIN (RSA )?PUBLIC KEY/} />}
        />
      )}
    </HighRiskDialog>
  );
}

function Pair({ left, right }: { left: ReactNode; right: ReactNode }): ReactNode {
  return (
    <Row gutter={24}>
      <Col xs={24} md={12}>
        {left}
      </Col>
      <Col xs={24} md={12}>
        {right}
      </Col>
    </Row>
  );
}

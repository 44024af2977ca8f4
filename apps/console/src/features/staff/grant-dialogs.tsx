import { Form, Input } from 'antd';
import type { ReactNode } from 'react';
import {
  api,
  type Confirmed,
  Facts,
  FormDialog,
  HighRiskDialog,
  type Schemas,
  ShownOnce,
  useOptionalTenantId,
  useText,
} from '../../frame';
import { type Access, AccessFields, AccessSummary, type AccessValues } from './access-fields';
import type { Member } from './member-state';
import { STAFF_TEXT } from './staff.text';

type NewValues = AccessValues & { name: string; login: string };

export function AddMember(): ReactNode {
  const text = useText(STAFF_TEXT);
  const tenantId = useOptionalTenantId();
  return (
    <HighRiskDialog
      title={text.add}
      send={(body: Confirmed<NewValues>) => api.POST('/staff', { body })}
      renderEffect={(_effect, { name, login, role, storeIds = null, resellerId = null }) => (
        <Facts
          facts={[
            { label: text.name, children: name },
            { label: text.login, children: login },
            {
              label: text.role,
              children: <AccessSummary access={{ role, tenantId, storeIds, resellerId }} />,
            },
          ]}
        />
      )}
      renderResult={(account) => <HandOver account={account} />}
    >
      <NameField />
      <Form.Item
        name="login"
        label={text.login}
        extra={text.loginHint}
        rules={[{ required: true, whitespace: true, message: text.loginMissing }]}
      >
        <Input maxLength={64} autoComplete="off" autoCapitalize="none" spellCheck={false} />
      </Form.Item>
      <AccessFields />
    </HighRiskDialog>
  );
}

export function Rename({ member: { id, name } }: { member: Member }): ReactNode {
  return (
    <FormDialog
      title={useText(STAFF_TEXT).rename}
      initialValues={{ name }}
      send={(body: { name: string }) =>
        api.PUT('/staff/{id}/name', { params: { path: { id } }, body })
      }
    >
      <NameField />
    </FormDialog>
  );
}

export function ChangeAccess({ member }: { member: Member }): ReactNode {
  const { id, name, role, tenantId, storeIds, resellerId } = member;
  const text = useText(STAFF_TEXT);
  return (
    <HighRiskDialog
      title={text.changeAccess}
      description={text.changeAccessHint}
      initialValues={{ role, storeIds: storeIds ?? undefined, resellerId }}
      send={(body: Confirmed<AccessValues>) =>
        api.POST('/staff/{id}/access', { params: { path: { id } }, body })
      }
      renderEffect={({ before, after }: { before: Access; after: Access }) => (
        <Facts
          facts={[
            { label: text.name, children: name },
            { label: text.before, children: <AccessSummary access={before} /> },
            { label: text.after, children: <AccessSummary access={after} /> },
          ]}
        />
      )}
    >
      <AccessFields accountTenantId={tenantId} />
    </HighRiskDialog>
  );
}

export function ResetPassword({ member: { id, name } }: { member: Member }): ReactNode {
  const text = useText(STAFF_TEXT);
  return (
    <HighRiskDialog
      title={text.reset}
      description={text.resetHint(name)}
      send={(body: Confirmed) =>
        api.POST('/staff/{id}/reset-password', { params: { path: { id } }, body })
      }
      renderResult={(account) => <HandOver account={account} />}
    />
  );
}

export function Enable({ member: { id, name } }: { member: Member }): ReactNode {
  const text = useText(STAFF_TEXT);
  return (
    <HighRiskDialog
      title={text.enableTitle}
      description={text.enableHint(name)}
      send={(body: Confirmed) => api.POST('/staff/{id}/enable', { params: { path: { id } }, body })}
    />
  );
}

function NameField(): ReactNode {
  const text = useText(STAFF_TEXT);
  return (
    <Form.Item
      name="name"
      label={text.name}
      rules={[{ required: true, whitespace: true, message: text.nameMissing }]}
    >
      <Input maxLength={100} autoComplete="off" />
    </Form.Item>
  );
}

function HandOver({ account }: { account: Schemas['StaffAccountWithPassword'] }): ReactNode {
  const text = useText(STAFF_TEXT);
  const items = [
    { label: text.login, value: account.login ?? '' },
    { label: text.oneTimePassword, value: account.oneTimePassword },
  ];
  return <ShownOnce items={items}>{text.handOver}</ShownOnce>;
}

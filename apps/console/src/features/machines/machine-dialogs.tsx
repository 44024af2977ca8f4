import { Alert, Form, type FormRule } from 'antd';
import type { ReactNode } from 'react';
import {
  api,
  COMMON_TEXT,
  type Confirmed,
  Facts,
  FormDialog,
  HighRiskDialog,
  Loaded,
  type Schemas,
  ShownOnce,
  StoreName,
  StorePicker,
  useText,
} from '../../frame';
import { AppField, useApps } from '../merchants';
import { newOffer, type Offer } from '../prices';
import { SharingEffect } from '../share-plans';
import { CHANGES_TEXT } from './changes.text';
import { ImeiField, OfferFields } from './fields';
import { MACHINES_TEXT } from './machines.text';

export interface MachineProps {
  readonly machine: Schemas['MachineDetails'];
}

export function StopMachine({ machine: { id, name } }: MachineProps): ReactNode {
  const text = useText(MACHINES_TEXT);
  return (
    <FormDialog
      danger
      title={`${text.stop} · ${name}`}
      description={text.stopAbout}
      okText={text.stop}
      send={() =>
        api.PUT('/machines/{id}/active', { params: { path: { id } }, body: { active: false } })
      }
    />
  );
}

export function EditOffers({ machine }: MachineProps): ReactNode {
  const text = useText(CHANGES_TEXT);
  const { id, tenantId, usesDefaultOffers, offers } = machine;
  return (
    <FormDialog
      title={text.editOffers}
      description={text.offersAbout}
      initialValues={{
        hasOwn: !usesDefaultOffers,
        offers: usesDefaultOffers ? [newOffer()] : offers,
      }}
      send={(values: { offers?: Offer[] }) =>
        api.PUT('/machines/{id}/offers', {
          params: { path: { id } },
          body: { offers: values.offers ?? [] },
        })
      }
    >
      <OfferFields withSwitch tenantId={tenantId} />
    </FormDialog>
  );
}

export function ChangeChannel({ machine: { id, tenantId, appId } }: MachineProps): ReactNode {
  const text = useText(CHANGES_TEXT);
  const query = useApps(tenantId);
  return (
    <FormDialog
      title={text.channel}
      description={text.channelAbout}
      initialValues={{ appId }}
      send={(body: { appId: string }) =>
        api.PUT('/machines/{id}/channel', { params: { path: { id } }, body })
      }
    >
      <Loaded query={query}>{(apps) => <AppField apps={apps} />}</Loaded>
    </FormDialog>
  );
}

export function MoveMachine({ machine }: MachineProps): ReactNode {
  const text = { ...useText(COMMON_TEXT), ...useText(CHANGES_TEXT) };
  const isAnother: FormRule = {
    validator: (_rule, storeId) =>
      storeId === machine.storeId ? Promise.reject(new Error(text.sameStore)) : Promise.resolve(),
  };
  return (
    <HighRiskDialog
      title={`${text.move} · ${machine.name}`}
      description={text.moveAbout}
      width={600}
      send={(body: Confirmed<{ storeId: string }>) =>
        api.POST('/machines/{id}/move', { params: { path: { id: machine.id } }, body })
      }
      renderEffect={(change: Schemas['SharingChange']) => (
        <>
          <strong>
            <StoreName id={change.before.storeId} /> → <StoreName id={change.after.storeId} />
          </strong>
          <SharingEffect change={change} />
        </>
      )}
    >
      <Form.Item
        name="storeId"
        label={text.newStore}
        rules={[{ required: true, message: text.chooseStore }, isAnother]}
      >
        <StorePicker />
      </Form.Item>
    </HighRiskDialog>
  );
}

export function SwapBoard({ machine: { id, name } }: MachineProps): ReactNode {
  const text = useText(CHANGES_TEXT);
  return (
    <HighRiskDialog
      title={`${text.swap} · ${name}`}
      description={text.swapAbout}
      send={(body: Confirmed<{ imei: string }>) =>
        api.POST('/machines/{id}/swap-board', { params: { path: { id } }, body })
      }
      renderEffect={({
        oldImei,
        imei,
        openCommands,
        newBoardDisabled,
      }: Schemas['BoardSwapEffect']) => (
        <>
          <Facts
            bordered
            facts={[
              { label: text.oldImei, children: oldImei },
              { label: text.newImei, children: imei },
            ]}
          />
          {openCommands > 0 && (
            <Alert type="error" showIcon title={text.openCommands(openCommands)} />
          )}
          {newBoardDisabled && <Alert type="error" showIcon title={text.newBoardDisabled} />}
        </>
      )}
      renderResult={({ imei, secret }) => (
        <ShownOnce items={[{ label: text.secret, value: secret }]}>
          <div>
            {text.newImei} <span className="figure">{imei}</span>
          </div>
          <div>{text.secretNext}</div>
        </ShownOnce>
      )}
    >
      <ImeiField label={text.newImei} />
    </HighRiskDialog>
  );
}

import { Alert } from 'antd';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import {
  COMMON_TEXT,
  Dialog,
  Facts,
  Nothing,
  ROLE_TEXT,
  Time,
  useCloseDialog,
  useText,
} from '../../frame';
import { AUDIT_TEXT } from './audit.text';
import { Changes } from './changes';
import { type Entry, Outcome, Target, useActionName } from './entry-parts';

export function EntryDialog({ entry }: { entry: Entry }): ReactNode {
  const { at, staff, action, target, reason, evidence, outcome, detail, before, after } = entry;
  const text = { ...useText(COMMON_TEXT), ...useText(AUDIT_TEXT) };
  const roles = useText(ROLE_TEXT);
  const nameOf = useActionName();
  const close = useCloseDialog();
  return (
    <Dialog title={nameOf(action)} width={720}>
      <Facts
        facts={[
          { label: text.time, children: <Time at={at} /> },
          { label: text.who, children: `${staff.name} · ${roles[staff.role]}` },
          { label: text.target, children: <Target entry={entry} /> },
          { label: text.reason, children: reason ?? <Nothing /> },
          evidence !== null && { label: text.evidence, children: evidence },
          { label: text.outcome, children: <Outcome entry={entry} /> },
        ]}
      />
      {outcome !== 'succeeded' && (
        <Alert
          showIcon
          type={outcome === 'unknown' ? 'warning' : 'info'}
          className="problem"
          title={text[outcome]}
          description={outcome === 'refused' && <span lang="en">{detail}</span>}
        />
      )}
      {before && after && <Changes before={before} after={after} />}
      <Link to={`/audit?targetId=${encodeURIComponent(target.id)}`} onClick={close}>
        {text.history}
      </Link>
    </Dialog>
  );
}

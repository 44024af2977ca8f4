import { useQuery } from '@tanstack/react-query';
import { Badge } from 'antd';
import { Fragment, type ReactNode } from 'react';
import { NavLink } from 'react-router';
import { useLanguage, useMe, useText } from '../frame';
import { MENU_GROUPS } from '../frame/feature';
import { APP_TEXT } from './app.text';
import { FEATURES } from './features';

const COUNT_EVERY_MS = 30_000;

const ENTRIES = FEATURES.flatMap(({ menu = [] }) => menu).sort((a, b) => a.order - b.order);

export function MainMenu({ onChoose }: { onChoose?: () => void }): ReactNode {
  const text = useText(APP_TEXT);
  const language = useLanguage();
  const { role } = useMe();
  const groups = MENU_GROUPS.map((group) => ({
    group,
    entries: ENTRIES.filter((entry) => entry.group === group && entry.roles.includes(role)),
  })).filter(({ entries }) => entries.length > 0);

  return (
    <nav className="menu" aria-label={text.menu}>
      {groups.map(({ group, entries }) => (
        <Fragment key={group}>
          <div className="menu-group">{text.groups[group]}</div>
          <ul>
            {entries.map(({ path, icon, label, count }) => (
              <li key={path}>
                <NavLink to={path} onClick={onChoose}>
                  <span aria-hidden>{icon}</span>
                  {label[language]}
                </NavLink>
                {count && <Count path={path} count={count} />}
              </li>
            ))}
          </ul>
        </Fragment>
      ))}
    </nav>
  );
}

function Count({ path, count }: { path: string; count: () => Promise<number> }): ReactNode {
  const { data } = useQuery({
    queryKey: ['menu-count', path],
    queryFn: count,
    refetchInterval: COUNT_EVERY_MS,
  });
  return <Badge count={data} size="small" />;
}

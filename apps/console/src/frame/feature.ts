import type { ComponentType, ReactNode } from 'react';
import type { Role } from './session/roles';
import type { Bilingual } from './words/bilingual';

export const MENU_GROUPS = ['daily', 'devices', 'business', 'money', 'system'] as const;

type MenuGroup = (typeof MENU_GROUPS)[number];

export interface PublicRoute {
  readonly path: string;
  readonly page: () => Promise<{ default: ComponentType }>;
}

export interface Route extends PublicRoute {
  readonly roles: readonly Role[];
  /** A platform admin is asked to choose a tenant first. */
  readonly needsTenant?: boolean;
}

interface MenuEntry {
  readonly path: string;
  readonly label: Bilingual<string>;
  readonly icon: ReactNode;
  readonly group: MenuGroup;
  /** Lowest first, within the group. */
  readonly order: number;
  readonly roles: readonly Role[];
  /** How many things wait there. It is asked every 30 s, and after each change. */
  readonly count?: () => Promise<number>;
}

/** What `src/features/<name>/feature.tsx` exports as `feature`. */
export interface Feature {
  readonly routes?: readonly Route[];
  /** Shown without the menu, and only while nobody is logged in. */
  readonly publicRoutes?: readonly PublicRoute[];
  readonly menu?: readonly MenuEntry[];
  /** A sentence for each problem `code` of the feature's routes. */
  readonly problems?: Bilingual<Readonly<Record<string, string>>>;
}

import { bilingual } from '../words/bilingual';

// The same groups as the server's, which is what enforces them.
export const PLATFORM = ['platform_admin'] as const;
export const OWNERS = [...PLATFORM, 'tenant_owner'] as const;
export const BOOKKEEPERS = [...OWNERS, 'finance'] as const;
export const SHARE_READERS = [...BOOKKEEPERS, 'reseller'] as const;
export const OPERATORS = [...OWNERS, 'store_clerk'] as const;
export const EMPLOYEES = [...BOOKKEEPERS, 'store_clerk'] as const;
export const EVERYONE = [...EMPLOYEES, 'reseller'] as const;

export type Role = (typeof EVERYONE)[number];

export const ROLE_TEXT = bilingual<Record<Role, string>>(
  {
    platform_admin: '平台管理员',
    tenant_owner: '租户负责人',
    finance: '财务',
    store_clerk: '店员',
    reseller: '代理商',
  },
  {
    platform_admin: 'Platform admin',
    tenant_owner: 'Tenant owner',
    finance: 'Finance',
    store_clerk: 'Store clerk',
    reseller: 'Reseller',
  },
);

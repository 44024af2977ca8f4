import { ApartmentOutlined } from '@ant-design/icons';
import { bilingual, type Feature, SHARE_READERS } from '../../frame';

export const feature: Feature = {
  routes: [
    {
      path: '/resellers',
      roles: SHARE_READERS,
      needsTenant: true,
      page: () => import('./resellers-page'),
    },
  ],
  menu: [
    {
      path: '/resellers',
      label: bilingual('代理商', 'Resellers'),
      icon: <ApartmentOutlined />,
      group: 'business',
      order: 40,
      roles: SHARE_READERS,
    },
  ],
  problems: bilingual(
    { reseller_exists: '上一次提交已经建好了这个代理商。请关闭窗口，在列表里查看。' },
    { reseller_exists: 'The last try did create this reseller. Close this and look in the list.' },
  ),
};

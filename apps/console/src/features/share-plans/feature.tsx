import { PieChartOutlined } from '@ant-design/icons';
import { bilingual, type Feature, SHARE_READERS } from '../../frame';

export const feature: Feature = {
  routes: [
    {
      path: '/share-plans',
      roles: SHARE_READERS,
      needsTenant: true,
      page: () => import('./share-plans-page'),
    },
  ],
  menu: [
    {
      path: '/share-plans',
      label: bilingual('分账方案', 'Share plans'),
      icon: <PieChartOutlined />,
      group: 'business',
      order: 50,
      roles: SHARE_READERS,
    },
  ],
  problems: bilingual(
    {
      invalid_shares: '比例合计不能超过 100%，并且要从门店的直属代理商逐级向上。',
      share_plan_not_found: '找不到这个分账方案。',
      share_plan_exists: '上一次提交已经建好了这个方案。请关闭窗口，在列表里查看。',
    },
    {
      invalid_shares: "Shares add up to 100% at most, from the store's own reseller upwards.",
      share_plan_not_found: 'There is no such share plan.',
      share_plan_exists: 'The last try did create this plan. Close this and look in the list.',
    },
  ),
};

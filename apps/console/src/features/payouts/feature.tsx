import { BankOutlined } from '@ant-design/icons';
import { bilingual, type Feature, SHARE_READERS } from '../../frame';

export const feature: Feature = {
  routes: [
    {
      path: '/payouts',
      roles: SHARE_READERS,
      needsTenant: true,
      page: () => import('./payouts-page'),
    },
  ],
  menu: [
    {
      path: '/payouts',
      label: bilingual('代理商付款', 'Payouts'),
      icon: <BankOutlined />,
      group: 'money',
      order: 40,
      roles: SHARE_READERS,
    },
  ],
  problems: bilingual(
    {
      not_payable: '金额超过了现在可付的数目。未结账或还在留存期的分成不能付款。',
      payout_exists: '这个窗口已经登记过一笔内容不同的付款。请关闭窗口，先查看付款记录。',
      payout_undone: '金额超过了这笔付款还能冲销的数目。',
    },
    {
      not_payable:
        'That is more than is payable now. Earnings of open or held months cannot be paid.',
      payout_exists:
        'This dialog has already recorded a different payout. Close it, and look at the payouts.',
      payout_undone: 'That is more than is left of this payout to undo.',
    },
  ),
};

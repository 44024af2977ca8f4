import { AccountBookOutlined } from '@ant-design/icons';
import { bilingual, BOOKKEEPERS, type Feature, SHARE_READERS } from '../../frame';

export const feature: Feature = {
  routes: [
    {
      path: '/statements',
      roles: SHARE_READERS,
      needsTenant: true,
      page: () => import('./months-page'),
    },
    {
      path: '/statements/:month',
      roles: BOOKKEEPERS,
      needsTenant: true,
      page: () => import('./month-page'),
    },
    {
      path: '/statements/:month/resellers/:resellerId',
      roles: SHARE_READERS,
      needsTenant: true,
      page: () => import('./reseller-statement-page'),
    },
    {
      path: '/statements/:month/stores/:storeId',
      roles: BOOKKEEPERS,
      needsTenant: true,
      page: () => import('./store-statement-page'),
    },
  ],
  menu: [
    {
      path: '/statements',
      label: bilingual('月结与对账单', 'Statements'),
      icon: <AccountBookOutlined />,
      group: 'money',
      order: 30,
      roles: SHARE_READERS,
    },
  ],
  problems: bilingual(
    {
      invalid_month: '没有这个月份，请从月份列表进入。',
      month_closed: '这个月已经结账了。',
      month_not_ended: '这个月还没有结束，不能结账。',
      earlier_month_open: '更早的月份还没有结账，请按顺序结账。',
      figures_changed: '这个月的数字刚刚有了变化，没有结账。请重新提交并核对。',
      invalid_correction: '不能这样调整，请检查借贷科目。',
      correction_exists: '这个窗口已经记过一笔内容不同的调整。请关闭窗口，先查看本月分录。',
      too_many_lines: '明细太多，一个文件放不下。请改为导出汇总。',
      report_too_large: '这个月的门店或代理商太多，无法生成报表。',
    },
    {
      invalid_month: 'There is no such month. Choose one from the list.',
      month_closed: 'This month is closed already.',
      month_not_ended: 'This month has not ended, so it cannot be closed.',
      earlier_month_open: 'An earlier month is still open. Close them in order.',
      figures_changed:
        "The month's figures have just changed, so it was not closed. Submit it again and check.",
      invalid_correction: 'That correction is not possible. Check its accounts.',
      correction_exists:
        "This dialog has already recorded a different correction. Close it, and look at this month's entries.",
      too_many_lines: 'There are too many lines for one file. Export the summary instead.',
      report_too_large: 'The month has too many stores or resellers for a report.',
    },
  ),
};

/** What a kind of alert is about. Only devices and orders are a store's business. */
type Topic = 'fault' | 'device' | 'order' | 'money' | 'keys' | 'platform';

/** Every kind that a service raises, with the name by which the robot calls it. */
const KINDS: Readonly<Record<string, readonly [Topic, string]>> = {
  agent_offline: ['fault', '门店代理程序离线'],
  printer_offline: ['fault', '打印机离线'],
  printer_no_paper: ['fault', '打印机缺纸'],
  printer_jam: ['fault', '打印机卡纸'],
  printer_fault: ['fault', '打印机故障'],
  board_offline: ['fault', '游戏机离线'],
  board_empty: ['fault', '游戏机缺币'],
  board_jam: ['fault', '游戏机卡币'],
  board_fault: ['fault', '游戏机故障'],
  // These two stand for the device's own alert when the fault begins in the middle of an order.
  print_stalled: ['fault', '打印没有进展'],
  payout_stopped: ['fault', '投币中途停止'],

  agent_outdated: ['device', '门店代理程序版本过低'],
  agent_duplicated: ['device', '门店代理程序重复运行'],
  board_flooding: ['device', '主板消息过多'],
  receipt_rejected: ['device', '主板回执异常'],
  print_given_up: ['device', '打印任务已放弃'],
  printer_low_supplies: ['device', '打印机耗材不足'],

  order_stuck: ['order', '订单长时间未完成'],
  order_held: ['order', '订单等待人工确认'],
  case_opened: ['order', '顾客反馈了问题'],
  command_refused: ['order', '已付款但未能投币'],
  payout_uncertain: ['order', '投币结果不确定'],
  print_uncertain: ['order', '打印结果不确定'],
  print_disputed: ['order', '打印结果前后不一致'],
  reprint_overlaps: ['order', '重打可能重复出纸'],
  result_disputed: ['order', '设备结果与订单不符'],

  output_unpaid: ['money', '设备已出货但未收款'],
  payment_mismatch: ['money', '支付与订单不符'],
  payment_stuck: ['money', '支付状态查不到'],
  unknown_payment: ['money', '收到未知的支付'],
  unknown_refund: ['money', '收到未知的退款'],
  refund_stuck: ['money', '退款迟迟未到账'],
  refund_rejected: ['money', '退款未能发起'],
  refund_mismatch: ['money', '退款与记录不符'],
  refund_paid_twice: ['money', '退款被重复支付'],
  delivery_report_stuck: ['money', '发货信息上报受阻'],
  delivery_unreported: ['money', '发货信息未能上报'],
  bad_bill: ['money', '微信账单无法使用'],
  differences_found: ['money', '对账发现差异'],
  reconciliation_stuck: ['money', '对账未能完成'],

  prepay_refused: ['keys', '微信拒绝下单'],
  login_refused: ['keys', '微信拒绝顾客登录'],
  certificates_stuck: ['keys', '平台证书无法更新'],
  unknown_wechat_key: ['keys', '微信使用了未知的密钥'],
  unverified_reply: ['keys', '微信应答验签失败'],
  unreadable_notification: ['keys', '微信通知无法解密'],

  dead_letter: ['platform', '有消息处理失败'],
  follow_up_failing: ['platform', '无法向微信查询'],
  conversion_failed: ['platform', '文档转换失败'],
  erasure_failed: ['platform', '文件未能删除'],
};

function kindsAbout(...topics: Topic[]): string[] {
  return Object.entries(KINDS).flatMap(([kind, [topic]]) => (topics.includes(topic) ? [kind] : []));
}

/** A device is out of use from when one of these begins until it is cleared. */
export const FAULT_KINDS = kindsAbout('fault');

/** A kind that is not listed is kept from clerks. */
export const STORE_KINDS = kindsAbout('fault', 'device', 'order');

export function chineseNameOf(kind: string): string | undefined {
  return KINDS[kind]?.[1];
}

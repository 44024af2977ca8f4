import { bilingual, type Schemas } from '../../frame';
import type { Order } from './order';

type Finding = Schemas['FindingReply'];

export const PAYMENT_TEXT = bilingual<Record<Order['payment'], string>>(
  {
    pending: '待支付',
    create_failed: '发起支付失败',
    closed: '未支付关闭',
    paid: '已支付',
    refunding: '退款中',
    partly_refunded: '部分退款',
    refunded: '已退款',
  },
  {
    pending: 'Awaiting payment',
    create_failed: 'Payment not started',
    closed: 'Closed unpaid',
    paid: 'Paid',
    refunding: 'Refunding',
    partly_refunded: 'Partly refunded',
    refunded: 'Refunded',
  },
);

export const FULFILMENT_TEXT = bilingual<Record<Order['fulfilment'], string>>(
  {
    waiting: '未开始',
    in_progress: '进行中',
    review: '待人工核实',
    delivered: '已完成',
    partial: '部分完成',
    failed: '未交付',
  },
  {
    waiting: 'Not started',
    in_progress: 'In progress',
    review: 'In review',
    delivered: 'Delivered',
    partial: 'Partly delivered',
    failed: 'Not delivered',
  },
);

export const PURCHASE_TEXT = bilingual<Record<Order['purchase'], string>>(
  {
    print: '打印',
    coins: '投币',
    top_up: '钱包充值',
  },
  {
    print: 'Print',
    coins: 'Coins',
    top_up: 'Top-up',
  },
);

export const QUESTION_TEXT = bilingual<Record<keyof Order['questions'], string>>(
  {
    paid: '顾客付款了吗',
    sent: '指令下发了吗',
    acted: '设备执行了吗',
    settled: '钱结清了吗',
  },
  {
    paid: 'Was it paid?',
    sent: 'Was it sent?',
    acted: 'Did the device act?',
    settled: 'Was it settled?',
  },
);

export const ANSWER_TEXT = bilingual<Record<Finding['answer'], string>>(
  {
    yes: '是',
    no: '否',
    partly: '部分',
    unknown: '无法确定',
    not_yet: '还没有',
    not_applicable: '不适用',
  },
  {
    yes: 'Yes',
    no: 'No',
    partly: 'Partly',
    unknown: 'Unknown',
    not_yet: 'Not yet',
    not_applicable: 'Not applicable',
  },
);

export const BASIS_TEXT = bilingual<Record<Finding['basis'], string>>(
  {
    service_silent: '掌握情况的服务没有响应，请稍后刷新',
    awaiting_payment: '正在等待顾客付款',
    never_paid: '订单已结束，没有收到付款',
    wechat_payment: '微信支付已确认收款',
    wallet_coins: '用钱包里的币支付',
    payment_disputed: '微信的支付记录有异常，需要人工核对',
    top_up: '充值只存入钱包，消费时才出币和分账',
    paid_too_late: '订单结束后才收到付款，不再出货',
    awaiting_dispatch: '正在排队，等待下发',
    never_sent: '没有发给设备',
    command_sent: '出币指令已向主板发出',
    send_unconfirmed: '指令已尝试发出，但没有得到确认',
    job_released: '门店电脑已取到文件并获准打印',
    job_submitted: '打印机已收到任务',
    earlier_round: '之前下发过，最近一次补发没有发出',
    awaiting_device: '正在等待设备回报',
    board_receipt: '依据主板回执',
    printer_count: '依据打印机自己的计数',
    spooler_word: '依据打印队列报告的结果，没有逐面计数',
    printer_report: '依据打印机或打印队列的报告',
    device_uncertain: '设备没有给出可靠的结果',
    device_contradicts: '设备前后的回报不一致',
    staff_finding: '设备没有给出可靠的结果，按人工核实处理',
    restored: '数据已从备份恢复，备份之后的记录缺失',
    order_open: '订单结束之前不分账，也不退款',
    booking_pending: '分账还没有入账完毕',
    refund_owed: '还有退款没有到账',
    all_refunded: '已全部退还顾客',
    earnings_booked: '分账已入账',
  },
  {
    service_silent: 'The service that knows did not answer. Refresh shortly',
    awaiting_payment: 'Waiting for the customer to pay',
    never_paid: 'The order ended without a payment',
    wechat_payment: 'WeChat Pay confirmed the payment',
    wallet_coins: 'Paid with coins from the wallet',
    payment_disputed: "WeChat's record of the payment needs a person",
    top_up: 'A top-up only fills the wallet. Its coins come out and are shared when spent',
    paid_too_late: 'The payment came after the order had ended',
    awaiting_dispatch: 'Waiting for its turn to be sent',
    never_sent: 'Nothing was sent to the device',
    command_sent: 'The command went out to the board',
    send_unconfirmed: 'Sending was tried, and not confirmed',
    job_released: "The store's computer has the file, and was cleared to print",
    job_submitted: 'The printer took the job',
    earlier_round: 'An earlier round was sent, and the latest has not been',
    awaiting_device: 'Waiting for the device to report',
    board_receipt: "By the board's receipt",
    printer_count: "By the printer's own count",
    spooler_word: "By the spooler's word, without a count",
    printer_report: 'By the report of the printer or its spooler',
    device_uncertain: 'The device gave no reliable result',
    device_contradicts: "The device's reports contradict each other",
    staff_finding: 'The device gave no reliable result, so a person decided',
    restored: 'A backup was restored, and what happened after it is not on record',
    order_open: 'Nothing is shared or refunded while the order is open',
    booking_pending: 'The books have not caught up yet',
    refund_owed: 'A refund is still owed',
    all_refunded: 'All of it is back with the customer',
    earnings_booked: 'The earnings are booked',
  },
);

export const DOUBT_TEXT = bilingual<Record<Schemas['DoubtReply']['cause'], string>>(
  {
    outcome_unknown: '设备没有给出可靠的结果，不确定顾客拿到了多少。',
    machine_failed: '设备报告故障，这一次什么也没有出。',
    rounds_overlap: '上一次实际打印的比人工记录的多，补打可能重复。',
    result_disputed: '设备回报的结果与订单对不上。',
    restored: '数据已从备份恢复。备份时订单尚未结束，之后可能已经出货或退款。',
  },
  {
    outcome_unknown: 'The device gave no reliable result, so nobody knows what the customer got.',
    machine_failed: 'The device reported a fault, and that nothing came out this time.',
    rounds_overlap: 'An earlier round printed more than was counted, so the reprint may repeat it.',
    result_disputed: "The device's result does not fit the order.",
    restored: 'A backup was restored. The order may have been delivered or refunded after it.',
  },
);

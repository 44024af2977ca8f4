import { bilingual } from '../language/bilingual';
import { counted } from '../language/format';

export const STORY_TEXT = bilingual(
  {
    and: '，',
    unpaid: '等待支付',
    payBy: (time: string) => `请在 ${time} 前支付，之后订单会自动关闭。`,
    confirming: '正在向微信确认支付…',
    closing: '订单已关闭',
    closingWhy: '如果已经付款，会原路退回。',
    closed: '订单已关闭，没有扣款',
    dropping: '正在出币…',
    unfinished: '已支付，等待打印完成',
    queued: (ahead: number) => (ahead > 0 ? `排队中，前面还有 ${ahead} 个任务` : '马上轮到你'),
    preparing: '打印机正在接收文件…',
    printing: (done: number, all: number) =>
      done > 0 ? `正在打印，已完成 ${done}/${all} 面` : '正在打印…',
    stalled: '打印暂停',
    tellStaff: '请告诉店员。',
    review: '正在核实',
    reviewWhy: '机器没有报告结果。店员会核实，没出来的部分会退还给你。',
    topUpReview: '正在核实这笔充值',
    topUpReviewWhy: '店员核实后，会把游戏币加到你的余额，或者退款。',
    all: {
      coins: (count: number) => `已出币 ${count} 枚`,
      print: (count: number) => `${count} 面已打印完成`,
      top_up: (count: number) => `${count} 枚币已存入钱包`,
    },
    some: {
      coins: (done: number, all: number) => `${all} 枚币出了 ${done} 枚`,
      print: (done: number, all: number) => `${all} 面打印了 ${done} 面`,
    },
    none: { coins: '没有出币', print: '没有打印', top_up: '没有充值' },
    collect: (machine: string, store: string) => `取件：${store} · ${machine}`,
    owed: (amount: string) => `${amount} 正在退回`,
    refunded: (amount: string) => `${amount} 已退回`,
    returned: (count: number) => `${count} 枚币已退回钱包`,
  },
  {
    and: ', ',
    unpaid: 'Waiting for payment',
    payBy: (time) => `Pay by ${time}, or the order closes by itself.`,
    confirming: 'Confirming your payment with WeChat…',
    closing: 'Closed',
    closingWhy: 'If a payment got through, it is refunded.',
    closed: 'Closed, and nothing was charged',
    dropping: 'Dropping your coins…',
    unfinished: 'Paid, and waiting for the printer',
    queued: (ahead) =>
      ahead > 0 ? `In the queue, behind ${counted(ahead, 'job')}` : 'You are next',
    preparing: 'The printer is fetching your file…',
    printing: (done, all) =>
      done > 0 ? `Printing, ${done} of ${counted(all, 'side')} done` : 'Printing…',
    stalled: 'Your print is held up',
    tellStaff: ' Please tell the staff.',
    review: 'We are checking what came out',
    reviewWhy:
      'The machine has not said. Staff will check, and you get back whatever did not come out.',
    topUpReview: 'We are checking this top-up',
    topUpReviewWhy: 'Staff will add the coins to your wallet, or refund you.',
    all: {
      coins: (count) => `${counted(count, 'coin')} dropped`,
      print: (count) => `${counted(count, 'side')} printed`,
      top_up: (count) => `${counted(count, 'coin')} added to your wallet`,
    },
    some: {
      coins: (done, all) => `${done} of ${all} coins dropped`,
      print: (done, all) => `${done} of ${all} sides printed`,
    },
    none: {
      coins: 'No coins dropped',
      print: 'Nothing was printed',
      top_up: 'No coins were added',
    },
    collect: (machine, store) => `Collect from ${machine}, ${store}`,
    owed: (amount) => `${amount} is on its way back`,
    refunded: (amount) => `${amount} has been refunded`,
    returned: (count) => `${counted(count, 'coin')} went back to your wallet`,
  },
);

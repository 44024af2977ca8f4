import type { Language } from '../language.js';

const count = (n: number, thing: string): string => `${n} ${thing}${n === 1 ? '' : 's'}`;

const ENGLISH = {
  language: 'en' as Language,
  locale: 'en-GB',
  title: 'ScanVend demo',
  headline: 'Scan a sticker, pay, and watch it come out',
  subline:
    'The whole platform is running on this computer. WeChat and the machines are simulated, so no money moves.',
  realHeadline: 'This stack takes real money',
  realSubline:
    'It is connected to WeChat itself, so the phone, the cashier and the machines’ controls are off.',
  tips: [
    ['Print', 'Click a printer’s sticker, then choose a file in the phone and pay.'],
    ['Play', 'Click an arcade machine’s sticker and buy 10 coins.'],
    ['Break it', 'Press “Jam after 7 coins”, buy 10, and watch ¥3 come back.'],
  ],
  sample: 'Get a sample PDF',
  customerApi: 'Customer API',
  staffApi: 'Staff API',
  console: 'Console',
  languages: 'Language',
  phone: 'The customer’s phone',
  silent: 'The platform is not answering. Is ScanVend still running?',
  actionFailed: 'That did not work. Please try again.',

  scan: (name: string) => `Scan ${name}`,
  sticker: { printer: 'Scan to print', arcade: 'Scan for coins' },
  asScene: 'Mini-program code',
  states: {
    ready: 'Ready',
    offline: 'Offline',
    jam: 'Jammed',
    fault: 'Faulty',
    empty: 'Out of coins',
    no_paper: 'Out of paper',
    no_toner: 'Out of toner',
    unresponsive: 'Not answering',
    maintenance: 'In maintenance',
    inactive: 'Out of service',
    disabled: 'Disabled',
    unregistered: 'Not registered',
    not_set_up: 'Not set up',
    unknown: 'Checking…',
  } as Partial<Record<string, string>>,

  jamNow: 'Jam now',
  jamLater: {
    printer: (sides: number) => `Jam after ${count(sides, 'page')}`,
    arcade: (coins: number) => `Jam after ${count(coins, 'coin')}`,
  },
  clear: 'Clear jam',
  unplug: 'Unplug',
  plugIn: 'Plug in',
  unplugged: 'Its plug is out.',
  jammed: {
    printer: 'A job stalls until you clear the jam.',
    arcade: 'No coin drops until you clear the jam.',
  },
  willJam: {
    printer: (sides: number) => `A longer job stalls after ${count(sides, 'page')}.`,
    arcade: (coins: number) => `A larger payout stops after ${count(coins, 'coin')}.`,
  },

  notSimulated: 'No simulator is attached. This one is for a device of your own.',
  noPages: 'Printed pages appear here',
  noCoins: 'Dropped coins appear here',
  printed: (out: number, sides: number) =>
    `${out < sides ? `${out} of ` : ''}${count(sides, 'page')} printed`,
  page: (side: number) => `Page ${side}`,
  payout: (coins: number) => count(coins, 'coin'),
  dropped: (coins: number) => `${count(coins, 'coin')} dropped in all`,
};

export type Words = typeof ENGLISH;

const CHINESE: Words = {
  language: 'zh',
  locale: 'zh-CN',
  title: 'ScanVend 演示',
  headline: '扫码、付款，看着它出纸出币',
  subline: '整个平台都运行在这台电脑上。微信和设备均为模拟，不会产生真实扣款。',
  realHeadline: '当前环境会真实收款',
  realSubline: '已连接真实的微信，因此模拟手机、收银台和设备控制均已关闭。',
  tips: [
    ['打印', '点击打印机的二维码，在手机里选择文件并付款。'],
    ['买币', '点击游戏机的二维码，购买 10 枚币。'],
    ['制造故障', '按下“出 7 枚后卡币”再买 10 枚，看 ¥3 自动退回。'],
  ],
  sample: '下载示例 PDF',
  customerApi: '顾客 API',
  staffApi: '员工 API',
  console: '运营后台',
  languages: '语言',
  phone: '顾客的手机',
  silent: '平台没有响应。ScanVend 还在运行吗？',
  actionFailed: '操作未成功，请重试。',

  scan: (name) => `扫描 ${name}`,
  sticker: { printer: '扫码打印', arcade: '扫码买币' },
  asScene: '以小程序码打开',
  states: {
    ready: '就绪',
    offline: '离线',
    jam: '卡住了',
    fault: '故障',
    empty: '缺币',
    no_paper: '缺纸',
    no_toner: '缺墨粉',
    unresponsive: '无响应',
    maintenance: '维护中',
    inactive: '已停用',
    disabled: '已禁用',
    unregistered: '未登记',
    not_set_up: '未配置',
    unknown: '查询中…',
  },

  jamNow: '立即卡住',
  jamLater: {
    printer: (sides) => `出 ${sides} 页后卡纸`,
    arcade: (coins) => `出 ${coins} 枚后卡币`,
  },
  clear: '排除故障',
  unplug: '拔掉电源',
  plugIn: '接通电源',
  unplugged: '电源已拔掉。',
  jammed: { printer: '排除故障前，打印任务会一直停住。', arcade: '排除故障前不会出币。' },
  willJam: {
    printer: (sides) => `超过 ${sides} 页的任务会在第 ${sides} 页后停住。`,
    arcade: (coins) => `下一次出币超过 ${coins} 枚时会卡住。`,
  },

  notSimulated: '未连接模拟器，可接入你自己的设备。',
  noPages: '打印出的页面会显示在这里',
  noCoins: '掉出的币会显示在这里',
  printed: (out, sides) =>
    out < sides ? `已打印 ${out} 页，共 ${sides} 页` : `已打印 ${sides} 页`,
  page: (side) => `第 ${side} 页`,
  payout: (coins) => `${coins} 枚`,
  dropped: (coins) => `累计出币 ${coins} 枚`,
};

export const WORDS: Record<Language, Words> = { en: ENGLISH, zh: CHINESE };

/** What every view needs to know. */
export interface Setting {
  readonly words: Words;
  readonly sandboxed: boolean;
}

import type { Order } from '../api/types';
import { type Language, lookUp } from '../language/bilingual';
import { DEVICE_TEXT } from '../language/device.text';
import { timeOf, yuan } from '../language/format';
import { STORY_TEXT } from './story.text';

type Text = (typeof STORY_TEXT)['zh'];

/** An order in plain words. It says only what the server has said. */
export interface Story {
  readonly tone: 'busy' | 'good' | 'warning' | 'quiet';
  readonly headline: string;
  readonly advice?: string;
  /** Where the paper is, or will be. */
  readonly collect?: string;
}

export function awaitsPayment({ fulfilment }: Order): boolean {
  return fulfilment === 'waiting';
}

export function wasPaid({ payment }: Order): boolean {
  return !['pending', 'create_failed', 'closed'].includes(payment);
}

export function isFinished({ fulfilment }: Order): boolean {
  return ['delivered', 'partial', 'failed'].includes(fulfilment);
}

export function storyOf(order: Order, language: Language): Story {
  const text = STORY_TEXT[language];
  const { purchase, ordered, delivered } = order;
  const collect =
    purchase === 'print' ? text.collect(order.machineName, order.storeName) : undefined;
  const withMoney = (delivery: string): string =>
    [delivery, ...givenBack(order, text)].join(text.and);

  switch (order.fulfilment) {
    case 'waiting':
      return {
        tone: 'warning',
        headline: text.unpaid,
        advice: text.payBy(timeOf(order.expiresAt)),
      };
    case 'in_progress':
      if (purchase !== 'print') return { tone: 'busy', headline: text.dropping };
      return { ...progressOf(order, language), collect };
    case 'review':
      if (purchase === 'top_up') {
        return { tone: 'warning', headline: text.topUpReview, advice: text.topUpReviewWhy };
      }
      return { tone: 'warning', headline: withMoney(text.review), advice: text.reviewWhy };
    case 'delivered':
      return { tone: 'good', headline: withMoney(text.all[purchase](delivered)), collect };
    case 'partial': {
      const some = text.some[purchase === 'print' ? 'print' : 'coins'](delivered, ordered);
      return { tone: 'warning', headline: withMoney(some), collect };
    }
    case 'failed':
      // Until WeChat has closed it too, a payment may still turn up.
      if (!wasPaid(order) && order.payment !== 'closed')
        return { tone: 'quiet', headline: text.closing, advice: text.closingWhy };
      return {
        tone: 'quiet',
        headline: wasPaid(order) ? withMoney(text.none[purchase]) : text.closed,
      };
  }
}

function progressOf({ progress, ordered }: Order, language: Language): Story {
  const text = STORY_TEXT[language];
  // A list has no progress, even of a print that is under way or jammed.
  if (!progress) return { tone: 'busy', headline: text.unfinished };

  const { stage, jobsAhead, printed, holdup, holdupMessage = '' } = progress;
  if (holdup) {
    const why = lookUp(DEVICE_TEXT[language], holdup) ?? holdupMessage;
    return { tone: 'warning', headline: text.stalled, advice: why + text.tellStaff };
  }
  const headlines = {
    queued: text.queued(jobsAhead),
    preparing: text.preparing,
    printing: text.printing(printed, ordered),
  };
  return { tone: 'busy', headline: headlines[stage] };
}

function givenBack(order: Order, text: Text): string[] {
  const { paidWith, returnedCoins = 0, refundedFen, refundOwedFen } = order;
  if (paidWith === 'wallet') return returnedCoins > 0 ? [text.returned(returnedCoins)] : [];
  return [
    ...(refundedFen > 0 ? [text.refunded(yuan(refundedFen))] : []),
    ...(refundOwedFen > 0 ? [text.owed(yuan(refundOwedFen))] : []),
  ];
}

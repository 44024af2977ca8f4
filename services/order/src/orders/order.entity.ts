import { Column, Entity, PrimaryColumn } from 'typeorm';
import type {
  Evidence,
  Fields,
  NameOf,
  PayParams,
  Refusal,
  SaleKind,
  Share,
} from '#libs/contracts';
import type { Doubt, Fulfilment, Goods, Payment, PrintFile } from './order.rules.js';

/** What is fixed when an order is placed. No later change of price, plan or device touches it. */
export class OrderTerms {
  @PrimaryColumn('text')
  readonly orderNo!: string;

  @Column('text')
  readonly appId!: string;

  @Column('text')
  readonly openId!: string;

  @Column('text')
  readonly idempotencyKey!: string;

  /** Tells a repeat of the request from another request under the same key. */
  @Column('text')
  readonly requestHash!: string;

  @Column('text')
  readonly tenantId!: string;

  /** The reseller system, in which its customer has one wallet. */
  @Column('text')
  readonly systemId!: string;

  @Column('text')
  readonly systemName!: string;

  /** Of a top-up or a spend. */
  @Column('text', { nullable: true })
  readonly walletId!: string | null;

  @Column('text')
  readonly storeId!: string;

  @Column('text')
  readonly storeName!: string;

  /** As the customer scanned it. It is never brought up to date, which would undo a rotation. */
  @Column('text')
  readonly machineCode!: string;

  /** These three alone can change: when the customer moves a print to another printer. */
  @Column('text')
  readonly machineId!: string;

  @Column('text')
  readonly machineName!: string;

  @Column('text')
  readonly deviceId!: string;

  @Column('jsonb')
  readonly shares!: Fields<Share>[];

  @Column('jsonb')
  readonly goods!: Goods;

  /** Coins or printed sides. */
  @Column('integer')
  readonly ordered!: number;

  @Column('integer')
  readonly amountFen!: number;

  @Column('timestamptz')
  readonly createdAt!: Date;

  @Column('timestamptz')
  readonly expiresAt!: Date;
}

@Entity('orders')
export class Order extends OrderTerms {
  /** The store's own reseller. This and the next repeat the terms, so that an index can hold them. */
  @Column('text', { nullable: true })
  readonly resellerId!: string | null;

  @Column('text')
  readonly saleKind!: NameOf<typeof SaleKind>;

  @Column('text')
  readonly payment!: Payment;

  @Column('jsonb', { nullable: true })
  readonly payParams!: Fields<PayParams> | null;

  /** Why its print file could not be held, which ended it. A repeat of the request hears the same. */
  @Column('jsonb', { nullable: true })
  readonly holdRefusal!: Pick<Refusal, 'kind' | 'code' | 'message'> | null;

  @Column('text', { nullable: true })
  readonly transactionId!: string | null;

  @Column('timestamptz', { nullable: true })
  readonly paidAt!: Date | null;

  @Column('text')
  readonly fulfilment!: Fulfilment;

  /** Never for a top-up, or for an order that was paid too late. */
  @Column('boolean')
  readonly outputRequested!: boolean;

  /** Each round is one request to the fulfilment service. */
  @Column('integer')
  readonly round!: number;

  /** In all rounds together. */
  @Column('integer')
  readonly delivered!: number;

  /** What had been delivered when this round began, by the count of the person who opened it. */
  @Column('integer')
  readonly carried!: number;

  /** `carried`, and the most that the machine has claimed for this round. */
  @Column('integer')
  readonly reported!: number;

  /** The machine has stopped, so another round cannot add to this one's output. */
  @Column('boolean')
  readonly roundEnded!: boolean;

  /** The last side that an earlier round says it printed, where that is more than staff counted. */
  @Column('integer')
  readonly reportedLate!: number;

  /** The print file without its first `carried` sides, if there are any. */
  @Column('jsonb', { nullable: true })
  readonly remainder!: PrintFile | null;

  /** The customer has moved it to the machine that it has now. */
  @Column('boolean')
  readonly moved!: boolean;

  /** The last round that the customer asked to cancel, whatever the answer was. */
  @Column('integer', { nullable: true })
  readonly cancelRound!: number | null;

  /** When its round began or, if it has gone to review since, when that was. */
  @Column('timestamptz', { nullable: true })
  readonly waitingSince!: Date | null;

  /** Why it last went to review. */
  @Column('jsonb', { nullable: true })
  readonly doubt!: Doubt | null;

  /** It was unfinished in a backup that has been restored, so its records may have a gap. */
  @Column('boolean')
  readonly restored!: boolean;

  /** `order_stuck` has been raised for this round. */
  @Column('boolean')
  readonly stuck!: boolean;

  /** A person has completed, refunded or retried it. */
  @Column('boolean')
  readonly decided!: boolean;

  /** Of the result that finished it. */
  @Column('text', { nullable: true })
  readonly evidence!: NameOf<typeof Evidence> | null;

  @Column('timestamptz', { nullable: true })
  readonly finishedAt!: Date | null;

  /** What was charged when it finished. */
  @Column('integer')
  readonly soldFen!: number;

  /** What is charged now: `soldFen`, less what has been given back since. */
  @Column('integer')
  readonly deliveredFen!: number;

  @Column('integer')
  readonly refundOwedFen!: number;

  /** Through WeChat or, for a spend, the value of `returnedCoins`. */
  @Column('integer')
  readonly refundedFen!: number;

  /** Of a spend: those that were released or given back. They are its last ones. */
  @Column('integer')
  readonly returnedCoins!: number;
}

import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '#test/eventually';
import { makePdf } from '#test/pdf';
import { Customer, type PlacedOrder } from '../../cli/src/demo/customer.js';
import type { Platform } from './platform.js';

export const COINS = 10;

const MAX_CUSTOMERS = 1_000;

/** Between two customers. It leaves a slow machine some time for the restarts. */
const GAP_MS = 1_500;

/** Longer than an election, a redelivery and a resend together. */
const PATIENCE = { timeoutMs: 120_000, intervalMs: 100 };

interface Sale extends PlacedOrder {
  /** Sides or coins. */
  readonly ordered: number;
}

type Choose = (customer: Customer, turn: number) => Promise<Sale>;

/** Customers at one machine, one after another. One who cannot place an order goes away. */
export class Shoppers {
  readonly paid: Sale[] = [];
  /** The ordinal of the customer who is at the machine, and of the last who got the goods. */
  private turn = 0;
  private lastServed = 0;
  private lastRefusal?: unknown;
  private isOpen = true;
  private failure?: Error;
  private readonly queue: Promise<void>;

  private constructor(
    private readonly platform: Platform,
    private readonly name: string,
    private readonly choose: Choose,
  ) {
    this.queue = this.serveAll().catch((error: Error) => void (this.failure = error));
  }

  /** Neighbours print different numbers of pages, so a repeat cannot make up for a loss. */
  static ofPrints(platform: Platform): Shoppers {
    return new Shoppers(platform, 'prints', async (customer, turn) => {
      const pages = 1 + (turn % 3);
      const content = new Blob([await makePdf({ pages })]);
      const { id } = await customer.upload({ name: 'essay.pdf', content });
      return { ...(await customer.orderPrint(platform.printer.code, id)), ordered: pages };
    });
  }

  static ofCoins(platform: Platform): Shoppers {
    return new Shoppers(platform, 'coins', async (customer) => ({
      ...(await customer.orderCoins(platform.board.code, COINS)),
      ordered: COINS,
    }));
  }

  /** Resolves once a customer who arrives after this call has paid and got the goods. */
  async nextSale(): Promise<void> {
    const { turn } = this;
    await eventually(() => {
      if (this.lastServed > turn || this.failure || !this.isOpen) return;
      throw new Error(`No ${this.name} were sold. Last refusal: ${String(this.lastRefusal)}`);
    }, PATIENCE);
    if (this.failure) throw this.failure;
  }

  /** Sees the present customer through, and lets no more come. */
  async close(): Promise<void> {
    this.isOpen = false;
    await this.queue;
    if (this.failure) throw this.failure;
  }

  private async serveAll(): Promise<void> {
    while (this.isOpen) {
      if (++this.turn > MAX_CUSTOMERS) throw new Error(`Over ${MAX_CUSTOMERS} customers came`);
      await this.serve();
      await sleep(GAP_MS);
    }
  }

  private async serve(): Promise<void> {
    let customer, sale;
    try {
      customer = await Customer.logIn(this.platform.gatewayUrl, `${this.name}-${this.turn}`);
      sale = await this.choose(customer, this.turn);
    } catch (error) {
      this.lastRefusal = error;
      return;
    }
    await this.platform.sandbox.pay(sale.payParams.package);
    this.paid.push(sale);

    const { orderNo, ordered: delivered } = sale;
    const order = await follow(customer, orderNo);
    expect(order).toMatchObject({ orderNo, fulfilment: 'delivered', delivered });
    this.lastServed = this.turn;
  }
}

/** Long-polls the order to its end, as the mini-program does. */
function follow({ api }: Customer, orderNo: string): Promise<object> {
  let query = '';
  return eventually(async () => {
    const order = await api.get<Record<string, string>>(`/v1/orders/${orderNo}${query}`);
    query = `?after=${order.version}&wait=25`;
    expect(`${orderNo} ${order.fulfilment}`).not.toMatch(/waiting|in_progress/);
    return order;
  }, PATIENCE);
}

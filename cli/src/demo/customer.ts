import { randomUUID } from 'node:crypto';
import { waitFor } from '../wait-for.js';
import { ApiClient, throwIfProblem } from './api-client.js';
import type { CustomerFile } from './demo-file.js';

interface Machine {
  readonly offers: readonly { id: string; coins: number; priceFen: number }[];
}

export interface Document {
  readonly id: string;
  readonly status: string;
  readonly pages?: number;
  readonly refusal?: { code: string; message: string };
}

export interface PlacedOrder {
  readonly orderNo: string;
  readonly amountFen: number;
  readonly payParams: { package: string };
}

/** Does what the mini-program does, through the customer API alone. */
export class Customer {
  private constructor(readonly api: ApiClient) {}

  static async logIn(gatewayUrl: string, name: string): Promise<Customer> {
    const session = { code: `user:${name}` };
    const { token } = await new ApiClient(gatewayUrl).post<{ token: string }>(
      '/v1/sessions',
      session,
    );
    return new Customer(new ApiClient(gatewayUrl, token));
  }

  /** Resolves once the document is ready or refused. */
  async upload(file: CustomerFile, signal = new AbortController().signal): Promise<Document> {
    const { id, upload } = await this.api.post<{
      id: string;
      upload: { url: string; fields: Record<string, string> };
    }>('/v1/documents', { name: file.name, sizeBytes: file.content.size });

    const form = new FormData();
    for (const [name, value] of Object.entries(upload.fields)) form.append(name, value);
    form.append('file', file.content, file.name);
    await throwIfProblem(await fetch(upload.url, { method: 'POST', body: form, signal }));
    await this.api.post(`/v1/documents/${id}/complete`, {});

    const inspected = async (): Promise<Document | false> => {
      const document = await this.api.get<Document>(`/v1/documents/${id}`);
      return ['ready', 'refused'].includes(document.status) && document;
    };
    return waitFor(`${file.name} to be read`, inspected, signal);
  }

  async orderPrint(machineCode: string, documentId: string, copies = 1): Promise<PlacedOrder> {
    const items = [{ documentId, copies }];
    const quote = await this.api.post<{ id: string }>('/v1/quotes', { machineCode, items });
    return this.order({ quoteId: quote.id });
  }

  async orderCoins(machineCode: string, coins: number): Promise<PlacedOrder> {
    const { offers } = await this.api.get<Machine>(`/v1/machines/${machineCode}`);
    const offer = offers.find((candidate) => candidate.coins === coins);
    if (!offer) throw new Error(`The machine has no offer of ${coins} coins.`);
    const shown = { expectedCoins: offer.coins, expectedPriceFen: offer.priceFen };
    return this.order({ machineCode, offerId: offer.id, ...shown });
  }

  order(purchase: object, idempotencyKey: string = randomUUID()): Promise<PlacedOrder> {
    return this.api.post('/v1/orders', purchase, { 'idempotency-key': idempotencyKey });
  }
}

import type { BoardControls, BoardView } from './board/simulated-board.js';
import { SandboxProblem } from './problem.js';
import type { PaymentView, PayResult } from './wechat/control.routes.js';
import type { MerchantCredentials } from './wechat/merchants.js';

const TIMEOUT_MS = 30_000;

/** Calls the control routes. A refusal is thrown as a `SandboxProblem`. */
export class SandboxClient {
  constructor(readonly url: string) {}

  putMerchant(mchId: string, appId: string): Promise<MerchantCredentials> {
    return this.call('PUT', `/sandbox/merchants/${encodeURIComponent(mchId)}`, { appId });
  }

  /** Pays `payParams.package`, and resolves once every copy of the notification has an outcome. */
  pay(payPackage: string, notifications?: number): Promise<PayResult> {
    return this.call('POST', '/sandbox/pay', { package: payPackage, notifications });
  }

  payment(payPackage: string): Promise<PaymentView> {
    return this.call('GET', `/sandbox/payments?package=${encodeURIComponent(payPackage)}`);
  }

  /** Attaches a board, or points it at another broker. It connects in the background. */
  putBoard(imei: string, login: { mqttUrl: string; secret: string }): Promise<BoardView> {
    return this.call('PUT', boardPath(imei), { mqttUrl: login.mqttUrl, secret: login.secret });
  }

  board(imei: string): Promise<BoardView> {
    return this.call('GET', boardPath(imei));
  }

  adjustBoard(imei: string, changes: Partial<BoardControls>): Promise<BoardView> {
    return this.call('PATCH', boardPath(imei), changes);
  }

  wipeJournal(imei: string): Promise<BoardView> {
    return this.call('DELETE', `${boardPath(imei)}/journal`);
  }

  private async call<Reply>(method: string, path: string, body?: object): Promise<Reply> {
    const response = await fetch(new URL(path, this.url), {
      method,
      signal: AbortSignal.timeout(TIMEOUT_MS),
      ...(body && { headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }),
    });
    if (response.ok) return (await response.json()) as Reply;
    const { code, detail } = (await response.json()) as { code: string; detail: string };
    throw new SandboxProblem(response.status, code, detail);
  }
}

function boardPath(imei: string): string {
  return `/sandbox/boards/${encodeURIComponent(imei)}`;
}

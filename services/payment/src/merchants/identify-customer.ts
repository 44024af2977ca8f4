import { Controller } from '@nestjs/common';
import {
  type Answer,
  type IdentifyCustomerRequest,
  type IdentifyCustomerResponse,
  Payments,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { Log, SecretBox } from '#libs/runtime';
import { PaymentSettings } from '../config.js';
import { exchangeLoginCode } from '../wechat/login.js';
import { MerchantAlerts } from './merchant-alerts.js';
import { App, ownerOf } from './merchant.entity.js';
import {
  APP_ID,
  INVALID_LOGIN_CODE,
  needsOperator,
  refusalOfLogin,
  UNKNOWN_APP,
} from './merchant.rules.js';

const MAX_CODE_LENGTH = 256;

@Controller()
export class IdentifyCustomer {
  constructor(
    private readonly database: Database,
    private readonly box: SecretBox,
    private readonly alerts: MerchantAlerts,
    private readonly settings: PaymentSettings,
    private readonly log: Log,
  ) {}

  @OnCall(Payments.identifyCustomer)
  async handle(request: IdentifyCustomerRequest): Promise<Answer<IdentifyCustomerResponse>> {
    const { code } = request;
    const app = await this.findApp(request.appId);
    if (!app) return UNKNOWN_APP;
    if (code.trim() === '' || code.length > MAX_CODE_LENGTH) return INVALID_LOGIN_CODE;

    const { appId, tenantId } = app;
    const { wechatApiUrl, wechatTimeoutMs } = this.settings;
    const secret = this.box.open(app.sealedSecret, ownerOf.appSecret(appId));
    const outcome = await exchangeLoginCode({ appId, secret, code }, wechatApiUrl, wechatTimeoutMs);
    if (outcome.kind === 'answered') return { customer: { appId, openId: outcome.reply } };

    const { reason } = outcome;
    if (outcome.kind === 'unknown') this.log.warn({ appId, reason }, 'A login got no answer');
    const refusal = refusalOfLogin(outcome);
    if (needsOperator(refusal)) {
      const message = `WeChat refuses logins with ${reason}. Check the app's id and secret.`;
      await this.alerts.raise({ kind: 'login_refused', subject: appId, tenantId, message });
    }
    return refusal;
  }

  private async findApp(appId: string | undefined): Promise<App | null> {
    if (appId !== undefined && !APP_ID.test(appId)) return null;
    return this.database.manager.findOne(App, {
      where: appId === undefined ? {} : { appId },
      order: { registeredAt: 'ASC' },
    });
  }
}

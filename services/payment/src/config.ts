import { Matches } from 'class-validator';
import { IntegerSetting, KeySetting, PublicUrlSetting, StatefulSettings } from '#libs/runtime';

export class PaymentSettings extends StatefulSettings {
  @KeySetting('SECRETS_KEY')
  secretsKey!: string;

  /** Neither of WeChat's addresses has a default, so that nothing reaches it by accident. */
  @PublicUrlSetting('WECHAT_PAY_URL')
  wechatPayUrl!: string;

  @PublicUrlSetting('WECHAT_API_URL')
  wechatApiUrl!: string;

  /** Where WeChat reaches this service. It takes a notify URL of 255 characters, with no query. */
  @Matches(/^[^?#]{1,190}$/, { message: 'PUBLIC_URL must have at most 190 characters, no query' })
  @PublicUrlSetting('PUBLIC_URL')
  publicUrl!: string;

  /** For one whole request. Callers allow Prepay two of them, and RegisterMerchant three. */
  @IntegerSetting('WECHAT_TIMEOUT_MS', 10, 4_500)
  wechatTimeoutMs = 4_000;

  /** The shortest pause between questions about a payment or a refund. It doubles. */
  @IntegerSetting('WECHAT_POLL_MIN_MS', 10, 3_600_000)
  pollMinMs = 5_000;

  @IntegerSetting('WECHAT_POLL_MAX_MS', 10, 3_600_000)
  pollMaxMs = 60_000;

  /** The pause while the customer is watching the order, however often they ask. */
  @IntegerSetting('WECHAT_POLL_EXPEDITED_MS', 10, 3_600_000)
  pollExpeditedMs = 1_000;

  /** How many payments, and how many refunds, one replica asks about at once. */
  @IntegerSetting('WECHAT_CONCURRENCY', 1, 1_000)
  wechatConcurrency = 32;

  /** How long a close or a refund may go without an answer before staff are told. */
  @IntegerSetting('WECHAT_OVERDUE_MS', 10, 86_400_000)
  overdueMs = 600_000;

  /** WeChat wants the refunds of one payment a minute apart. */
  @IntegerSetting('WECHAT_REFUND_GAP_MS', 0, 3_600_000)
  refundGapMs = 60_000;

  /** How often a merchant's platform certificates are downloaded. WeChat asks for 12 h or less. */
  @IntegerSetting('WECHAT_CERTIFICATES_MS', 10, 43_200_000)
  certificatesMs = 21_600_000;

  /** The shortest pause between two downloads, after a failure or for an unknown serial. */
  @IntegerSetting('WECHAT_CERTIFICATES_GAP_MS', 10, 3_600_000)
  certificatesGapMs = 60_000;

  /** In each replica. Those that verify are not counted, and never turned away. */
  @IntegerSetting('UNVERIFIED_NOTIFICATIONS_PER_MINUTE', 1, 1_000_000)
  unverifiedPerMinute = 600;
}

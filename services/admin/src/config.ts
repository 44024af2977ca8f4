import { DEFAULT_RATE_LIMIT_PER_MINUTE, RateLimitSetting } from '#libs/http';
import { IntegerSetting, StatefulSettings } from '#libs/runtime';

export class AdminSettings extends StatefulSettings {
  /** How long staff have to confirm a high-risk action. */
  @IntegerSetting('CONFIRMATION_TTL_SECONDS', 1, 3_600)
  confirmationTtlSeconds = 120;

  @RateLimitSetting()
  rateLimitPerMinute = DEFAULT_RATE_LIMIT_PER_MINUTE;
}

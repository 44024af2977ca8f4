import { IsOptional } from 'class-validator';
import { DEFAULT_RATE_LIMIT_PER_MINUTE, RateLimitSetting } from '#libs/http';
import { IntegerSetting, PublicUrlSetting } from '#libs/runtime';
import { AlertSettings } from './alerts/alert-settings.js';

export class AdminSettings extends AlertSettings {
  /** How long staff have to confirm a high-risk action. */
  @IntegerSetting('CONFIRMATION_TTL_SECONDS', 1, 3_600)
  confirmationTtlSeconds = 120;

  /** A session ends when it has not been used for this long. */
  @IntegerSetting('STAFF_SESSION_IDLE_SECONDS', 1, 2_592_000)
  sessionIdleSeconds = 7_200;

  /** A session ends this long after its login, however much it is used. */
  @IntegerSetting('STAFF_SESSION_MAX_SECONDS', 1, 2_592_000)
  sessionMaxSeconds = 86_400;

  /** Wrong passwords for one login from one address. The other limits are multiples of it. */
  @IntegerSetting('LOGIN_MAX_FAILURES', 1, 1_000)
  loginMaxFailures = 10;

  /** How long wrong passwords are counted, from the first. */
  @IntegerSetting('LOGIN_WINDOW_SECONDS', 1, 86_400)
  loginWindowSeconds = 900;

  /** A sticker's link is `<this>/m/<code>`. */
  @IsOptional()
  @PublicUrlSetting('STICKER_BASE_URL')
  stickerBaseUrl?: string;

  @RateLimitSetting()
  rateLimitPerMinute = DEFAULT_RATE_LIMIT_PER_MINUTE;
}

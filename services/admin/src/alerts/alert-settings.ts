import { IsOptional, ValidateIf } from 'class-validator';
import { IntegerSetting, KeySetting, PublicUrlSetting, StatefulSettings } from '#libs/runtime';

export class AlertSettings extends StatefulSettings {
  /** It has no default, so that nothing reaches WeCom by accident. Without it there is no robot. */
  @IsOptional()
  @PublicUrlSetting('WECOM_API_URL')
  wecomApiUrl?: string;

  /** Seals the robots' keys. */
  @ValidateIf((settings: AlertSettings) => settings.wecomApiUrl !== undefined)
  @KeySetting('SECRETS_KEY')
  secretsKey?: string;

  @IntegerSetting('WECOM_TIMEOUT_MS', 10, 30_000)
  wecomTimeoutMs = 5_000;

  /** The pause after a robot's first failure. It doubles, up to 15 minutes. */
  @IntegerSetting('WECOM_RETRY_MS', 10, 900_000)
  wecomRetryMs = 5_000;

  /** How long news waits for more, to go out in one message. */
  @IntegerSetting('ALERT_GATHER_MS', 0, 3_600_000)
  alertGatherMs = 30_000;

  /** How long the robot keeps quiet about a matter that has come back. */
  @IntegerSetting('ALERT_QUIET_MS', 0, 86_400_000)
  alertQuietMs = 600_000;
}

import { IsOptional } from 'class-validator';
import {
  IntegerSetting,
  KeySetting,
  ServiceSettings,
  TextSetting,
  UrlSetting,
} from '#libs/runtime';

export class BridgeSettings extends ServiceSettings {
  /** What `device-command` signs its requests with. */
  @KeySetting('BRIDGE_KEY')
  bridgeKey!: string;

  @UrlSetting('MQTT_URL', ['mqtt', 'mqtts'])
  mqttUrl!: string;

  /** PEM. For `mqtts://`, the authorities to trust in place of those that Node.js trusts. */
  @IsOptional()
  @TextSetting('MQTT_CA_FILE')
  mqttCaFile?: string;

  @TextSetting('MQTT_USERNAME')
  mqttUsername!: string;

  @TextSetting('MQTT_PASSWORD')
  mqttPassword!: string;

  /** How long the broker may take to answer before the connection is dropped and made anew. */
  @IntegerSetting('MQTT_TIMEOUT_MS', 50, 60_000)
  mqttTimeoutMs = 3_000;

  /** What one board sends beyond this is dropped. A sale takes two or three messages. */
  @IntegerSetting('BOARD_MESSAGES_PER_SECOND', 1, 10_000)
  boardMessagesPerSecond = 20;
}

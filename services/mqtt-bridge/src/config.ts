import { IntegerSetting, ServiceSettings, TextSetting, UrlSetting } from '#libs/runtime';

export class BridgeSettings extends ServiceSettings {
  @UrlSetting('MQTT_URL', ['mqtt', 'mqtts'])
  mqttUrl!: string;

  @TextSetting('MQTT_USERNAME')
  mqttUsername!: string;

  @TextSetting('MQTT_PASSWORD')
  mqttPassword!: string;

  /** How long the broker may take to answer before the connection is dropped and made anew. */
  @IntegerSetting('MQTT_TIMEOUT_MS', 50, 60_000)
  mqttTimeoutMs = 3_000;
}

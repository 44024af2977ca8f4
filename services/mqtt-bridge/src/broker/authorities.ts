import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { InvalidSettings, messageOf } from '#libs/runtime';
import type { BridgeSettings } from '../config.js';

/** The content of `MQTT_CA_FILE`, if that is set. */
export function readAuthorities({ mqttUrl, mqttCaFile }: BridgeSettings): string | undefined {
  if (mqttCaFile === undefined) return undefined;
  if (new URL(mqttUrl).protocol !== 'mqtts:') {
    throw new InvalidSettings('MQTT_CA_FILE is set, so MQTT_URL must start with mqtts://');
  }
  try {
    const pem = readFileSync(mqttCaFile, 'utf8');
    // TLS itself would skip what it cannot read, and then blame the broker's certificate.
    new X509Certificate(pem);
    return pem;
  } catch (cause) {
    const message = `MQTT_CA_FILE must be a file of PEM certificates: ${messageOf(cause)}`;
    throw new InvalidSettings(message, { cause });
  }
}

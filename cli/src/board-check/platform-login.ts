import mqtt, { type MqttClient } from 'mqtt';
import {
  SECURITY_REPLIES,
  SECURITY_REQUESTS,
  uplinkOf,
} from '../../../services/mqtt-bridge/src/broker/topics.js';
import { boardRole } from '../../../services/mqtt-bridge/src/logins/board-role.js';
import type { Broker } from '../servers/mosquitto.js';

const CONTROL_TIMEOUT_MS = 10_000;

/** Gives the board its login, and returns a client that hears what the board publishes. */
export async function logInAsPlatform(
  { url, bridgeUsername: username, bridgePassword: password }: Broker,
  imei: string,
  secret: string,
): Promise<MqttClient> {
  const options = { username, password, protocolVersion: 5, reconnectPeriod: 0 } as const;
  const client = await mqtt.connectAsync(url, options, false);
  // The supervisor reports a broker that dies.
  client.on('error', () => undefined);

  const { rolename, acls } = boardRole(imei);
  const login = { username: imei, clientid: imei, password: secret };
  const commands = [
    { command: 'createRole', rolename, acls },
    { command: 'createClient', ...login, roles: [{ rolename }] },
  ];
  await client.subscribeAsync(SECURITY_REPLIES);
  const answer = await new Promise<string>((resolve) => {
    client.once('message', (_topic, payload) => resolve(payload.toString()));
    setTimeout(resolve, CONTROL_TIMEOUT_MS, '"error": no answer').unref();
    client.publish(SECURITY_REQUESTS, JSON.stringify({ commands }));
  });
  if (answer.includes('"error"')) throw new Error(`The broker did not add the login: ${answer}`);

  // With these options a message keeps the QoS and the retain flag that the board gave it.
  await client.subscribeAsync(uplinkOf(imei), { qos: 2, rap: true });
  return client;
}

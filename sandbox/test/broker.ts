import { connectAsync } from 'mqtt';
import { startBroker as startMosquitto } from '#test/mosquitto';

export const SECRET = 'board-secret';
const CONTROL = '$CONTROL/dynamic-security/v1';

/** The local stack's Mosquitto, and a client that plays the platform by hand. */
export async function startBroker() {
  const mosquitto = await startMosquitto();
  const { url, bridgeUsername: username, bridgePassword: password } = mosquitto;
  const heard: { topic: string; text: string }[] = [];

  const listen = async () => {
    const client = await connectAsync(url, { username, password, reconnectPeriod: 0 }, false);
    client.on('message', (topic, payload) => heard.push({ topic, text: payload.toString() }));
    await client.subscribeAsync('dev/+/up', { qos: 1 });
    return client;
  };
  let platform = await listen();

  const publish = (topic: string, message: object | string, retain = false) => {
    const text = typeof message === 'string' ? message : JSON.stringify(message);
    return platform.publishAsync(topic, text, { qos: 1, retain });
  };
  const command = (name: string, fields: object) =>
    publish(CONTROL, { commands: [{ command: name, ...fields }] });
  const allow = (acltype: string, topic: string) => ({ acltype, topic, allow: true });
  const speaks = allow('publishClientSend', 'dev/+/up');
  const hears = ['subscribePattern', 'publishClientReceive'].map((how) => allow(how, 'dev/+/down'));
  await command('createRole', { rolename: 'board', acls: [speaks, ...hears] });
  await command('createRole', { rolename: 'deaf', acls: [speaks] });

  return {
    url,
    async admit(imei: string, rolename: 'board' | 'deaf' = 'board') {
      const login = { username: imei, clientid: imei, password: SECRET };
      await command('deleteClient', { username: imei });
      await command('createClient', { ...login, roles: [{ rolename }] });
    },
    send: (imei: string, message: object | string, retain = false) =>
      publish(`dev/${imei}/down`, message, retain),
    heardFrom: (imei: string) =>
      heard.filter(({ topic }) => topic === `dev/${imei}/up`).map(({ text }) => JSON.parse(text)),
    async restart() {
      await platform.endAsync();
      await mosquitto.resume();
      platform = await listen();
    },
    async stop() {
      await platform.endAsync();
      await mosquitto.stop();
    },
  };
}

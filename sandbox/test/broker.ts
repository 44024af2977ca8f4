import { writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { connectAsync } from 'mqtt';
import { eventually } from '#test/eventually';
import { freePort } from '#test/ports';
import { tempDir } from '#test/temp';

export const SECRET = 'board-secret';

/** Mosquitto with plain passwords, and a client that plays the platform by hand. */
export async function startBroker() {
  const dir = tempDir('broker');
  const port = await freePort();
  const url = `mqtt://127.0.0.1:${port}`;
  const passwords = join(dir, 'passwords');
  const config = join(dir, 'mosquitto.conf');
  const addLogin = (name) => execa('mosquitto_passwd', ['-b', passwords, name, SECRET]);
  writeFileSync(passwords, '', { mode: 0o600 });
  writeFileSync(
    config,
    [
      `listener ${port} 127.0.0.1`,
      `password_file ${passwords}`,
      `user ${userInfo().username}`,
      'set_tcp_nodelay true',
    ].join('\n'),
  );
  await addLogin('platform');

  const PATH = [process.env.PATH, '/usr/sbin', '/usr/local/sbin', '/opt/homebrew/sbin'];
  const env = { PATH: PATH.join(delimiter) };
  const run = () => execa('mosquitto', ['-c', config], { env, reject: false, stdio: 'ignore' });
  let server = run();
  const kill = async () => {
    server.kill('SIGKILL');
    await server;
  };

  const heard: { topic: string; text: string }[] = [];
  const listen = async () => {
    const login = { username: 'platform', password: SECRET, reconnectPeriod: 0 };
    const client = await eventually(() => connectAsync(url, login, false));
    client.on('message', (topic, payload) => heard.push({ topic, text: payload.toString() }));
    await client.subscribeAsync('dev/+/up', { qos: 1 });
    return client;
  };
  let platform = await listen();

  return {
    url,
    async admit(imei: string) {
      await addLogin(imei);
      server.kill('SIGHUP');
    },
    send: (imei: string, message: object | string, retain = false) =>
      platform.publishAsync(
        `dev/${imei}/down`,
        typeof message === 'string' ? message : JSON.stringify(message),
        { qos: 1, retain },
      ),
    heardFrom: (imei: string) =>
      heard.filter(({ topic }) => topic === `dev/${imei}/up`).map(({ text }) => JSON.parse(text)),
    async restart() {
      await platform.endAsync();
      await kill();
      server = run();
      platform = await listen();
    },
    async stop() {
      await platform.endAsync();
      await kill();
    },
  };
}

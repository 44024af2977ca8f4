import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** A TCP relay in front of the test's broker, for watching or cutting what passes. */
export async function startRelay(
  brokerUrl: string,
  onConnection: (client: Socket, broker: Socket) => void,
) {
  const server = createServer((client) => {
    const broker = connect(Number(new URL(brokerUrl).port), '127.0.0.1');
    client.pipe(broker).pipe(client);
    client.on('error', () => broker.destroy()).on('close', () => broker.destroy());
    broker.on('error', () => client.destroy());
    onConnection(client, broker);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  return { url: `mqtt://127.0.0.1:${port}`, close: () => void server.close() };
}

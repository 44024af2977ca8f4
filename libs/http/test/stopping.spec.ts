import { once } from 'node:events';
import { type AddressInfo, connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { createHttpAdapter } from '#libs/http';
import { eventually } from '#test/eventually';

it('answers the request in hand when it stops, then hangs up on a client that would stay', async () => {
  const fastify = createHttpAdapter(0).getInstance();
  fastify.post('/echo', ({ body }) => body);
  await fastify.listen({ port: 0, host: '127.0.0.1' });
  const client = connect((fastify.server.address() as AddressInfo).port, '127.0.0.1');
  client.write(
    'POST /echo HTTP/1.1\r\nHost: test\r\nContent-Type: application/json\r\nContent-Length: 7\r\n\r\n',
  );
  await once(fastify.server, 'request');

  const stopped = fastify.close();
  await eventually(() => expect(fastify.server.listening).toBe(false));
  client.write('{"a":1}');

  expect(await text(client)).toMatch(/^HTTP\/1.1 200[^]*\{"a":1\}$/);
  await stopped;
});

it('does not wait for a client that has connected and said nothing', async () => {
  const fastify = createHttpAdapter(0).getInstance();
  await fastify.listen({ port: 0, host: '127.0.0.1' });
  const client = connect((fastify.server.address() as AddressInfo).port, '127.0.0.1');
  await once(fastify.server, 'connection');

  await fastify.close();

  expect(await text(client)).toBe('');
});

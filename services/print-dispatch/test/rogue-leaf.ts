import { once } from 'node:events';
import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { request } from 'node:https';
import { credsAuthenticator } from 'nats';
import { eventually } from '#test/eventually';
import type { TestHub } from '#test/nats';

interface Outgoing {
  subject: string;
  reply?: string;
  header?: string;
  body?: Uint8Array | string;
}

/** The test's own leaf node. It sends whatever it is told to, where a real one would refuse. */
export async function dialAsLeaf(hub: TestHub, credentials: string) {
  const upgrade = request(`${hub.websocketUrl.replace('wss:', 'https:')}/leafnode`, {
    ca: await readFile(hub.caFile),
    headers: {
      connection: 'Upgrade',
      upgrade: 'websocket',
      'sec-websocket-version': '13',
      'sec-websocket-key': randomBytes(16).toString('base64'),
    },
  });
  const [, socket, head] = await once(upgrade.end(), 'upgrade');
  const send = (text: string) => socket.write(frame(Buffer.from(text, 'latin1')));

  const lines: string[] = [];
  const heard: { subject: string; body: Buffer }[] = [];
  let frames = Buffer.alloc(0);
  let text = '';
  const receive = (bytes: Buffer) => {
    frames = Buffer.concat([frames, bytes]);
    for (let next; (next = unframe(frames)); frames = next.rest) {
      text += next.payload.toString('latin1');
    }
    for (let end; (end = text.indexOf('\r\n')) >= 0;) {
      const line = text.slice(0, end);
      const [verb, subject, ...rest] = line.split(' ');
      const isMessage = verb === 'LMSG' || verb === 'HMSG';
      const next = end + 2 + (isMessage ? Number(rest.at(-1)) + 2 : 0);
      if (text.length < next) return;
      if (isMessage)
        heard.push({ subject, body: Buffer.from(text.slice(end + 2, next - 2), 'latin1') });
      if (verb === 'PING') send('PONG\r\n');
      lines.push(line);
      text = text.slice(next);
    }
  };
  socket.on('data', receive).on('error', () => socket.destroy());
  receive(head);

  const count = (start: string) => lines.filter((line) => line.startsWith(start)).length;
  const leaf = {
    heard,
    /** Every line of the protocol that the hub has sent. */
    lines,
    subscribe: (subject: string) => send(`LS+ ${subject}\r\n`),
    publish({ subject, reply = '', header, body = '' }: Outgoing) {
      const head = header ? `NATS/1.0\r\n${header}\r\n\r\n` : '';
      const content = head + Buffer.from(body).toString('latin1');
      const words = [head ? 'HMSG' : 'LMSG', subject, reply, head && head.length, content.length];
      send(`${words.filter((word) => word !== '').join(' ')}\r\n${content}\r\n`);
    },
    /** Resolves once the hub has dealt with all that was sent before. */
    async flush() {
      const pongs = count('PONG');
      send('PING\r\n');
      await eventually(() => expect(count('PONG')).toBeGreaterThan(pongs));
    },
    close: () => socket.destroy(),
  };

  await eventually(() => expect(count('INFO')).toBe(1));
  const { nonce } = JSON.parse(lines[0].slice('INFO '.length));
  const { jwt, sig } = credsAuthenticator(Buffer.from(credentials))(nonce);
  send(
    `CONNECT ${JSON.stringify({ jwt, sig, name: randomBytes(8).toString('hex'), headers: true })}\r\n`,
  );
  await leaf.flush();
  return leaf;
}

/** A binary WebSocket frame (RFC 6455), with a mask of zeros. */
function frame(payload: Buffer): Buffer {
  const header = Buffer.alloc(14);
  header.set([0x82, 0x80 | 127]);
  header.writeUInt32BE(payload.length, 6);
  return Buffer.concat([header, payload]);
}

function unframe(bytes: Buffer) {
  if (bytes.length < 2) return undefined;
  const start = { 126: 4, 127: 10 }[bytes[1]] ?? 2;
  if (bytes.length < start) return undefined;
  const end =
    start + (start === 2 ? bytes[1] : bytes.readUIntBE(start === 4 ? 2 : 6, start === 4 ? 2 : 4));
  if (bytes.length < end) return undefined;
  return { payload: bytes.subarray(start, end), rest: bytes.subarray(end) };
}

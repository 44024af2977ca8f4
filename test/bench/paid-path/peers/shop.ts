// What the two peers share: WeChat's notifications, the boards' link, and their two statements.
import { createDecipheriv, createPublicKey, verify } from 'node:crypto';
import type { Socket } from 'node:net';
import Fastify from 'fastify';
import mqtt from 'mqtt';
import pg from 'pg';

export const settings = JSON.parse(process.env.PEER_SETTINGS!);

export interface Trade {
  readonly out_trade_no: string;
  readonly transaction_id: string;
  readonly trade_state: string;
  readonly amount: { total: number };
}

/** A command's id is its order's number. */
export interface Receipt {
  readonly id: string;
  readonly code: string;
  readonly n: number;
}

const pool = new pg.Pool({ connectionString: settings.databaseUrl });

/** Safe to repeat. Returns nothing for an order that is unknown, finished or of another amount. */
export async function markPaid(trade: Trade): Promise<{ imei: string; coins: number } | undefined> {
  const { rows } = await pool.query({
    name: 'mark paid',
    text: `UPDATE orders SET state = 'paid', transaction_id = $2
           WHERE order_no = $1 AND amount_fen = $3 AND state <> 'delivered' RETURNING imei, coins`,
    values: [trade.out_trade_no, trade.transaction_id, trade.amount.total],
  });
  return rows[0];
}

/** Safe to repeat. */
export async function bookEarnings({ id, code, n }: Receipt) {
  if (code !== 'ok') return;
  await pool.query({
    name: 'book earnings',
    text: `WITH sold AS (
             UPDATE orders SET state = 'delivered' WHERE order_no = $1 AND coins = $2 AND state = 'paid'
             RETURNING order_no, amount_fen)
           INSERT INTO earning SELECT order_no, beneficiary, amount_fen * bps / 10000 FROM sold, share`,
    values: [id, n],
  });
}

export async function connectToBoards(onReceipt: (receipt: Receipt) => Promise<void>) {
  const { name, mqttUrl, secret } = settings;
  const client = await mqtt.connectAsync(mqttUrl, { username: name, password: secret });
  (client.stream as Socket).setNoDelay();
  const journals = new Map<string, string>();
  const send = async (imei: string, message: object) => {
    await client.publishAsync(`${name}/${imei}/down`, JSON.stringify(message), { qos: 1 });
  };

  client.on('message', async (topic, payload) => {
    const [, imei] = topic.split('/');
    const message = JSON.parse(String(payload));
    if (message.journal) journals.set(imei, message.journal);
    if (message.t !== 'receipt') return;
    await onReceipt(message);
    await send(imei, { t: 'ack', id: message.id });
  });
  // As ScanVend does: a board repeats its receipt anyway.
  await client.subscribeAsync(`${name}/+/up`, { qos: 0 });

  return (imei: string, id: string, n: number) =>
    send(imei, { t: 'dispense', id, n, journal: journals.get(imei) });
}

/** Answers WeChat when `onPaid` has ended. */
export async function receivePayments(onPaid: (trade: Trade) => Promise<unknown>) {
  const wechatKey = createPublicKey(settings.wechatPublicKeyPem);
  const app = Fastify();
  app.addContentTypeParser('application/json', { parseAs: 'string' }, (_request, body, done) =>
    done(null, body),
  );
  app.get('/healthz', () => 'ok');
  app.post<{ Body: string }>('/notifications', async ({ headers, body }, reply) => {
    const [timestamp, nonce, signature] = ['timestamp', 'nonce', 'signature'].map((name) =>
      String(headers[`wechatpay-${name}`]),
    );
    const signed = Buffer.from(`${timestamp}\n${nonce}\n${body}\n`);
    const isFresh = Math.abs(Date.now() / 1_000 - Number(timestamp)) < 300;
    if (!isFresh || !verify('sha256', signed, wechatKey, Buffer.from(signature, 'base64'))) {
      return reply.code(401).send();
    }
    const trade = decrypt(JSON.parse(body).resource);
    if (trade.trade_state === 'SUCCESS') await onPaid(trade);
    return reply.code(204).send();
  });
  await app.listen({ host: '127.0.0.1', port: settings.port });
}

function decrypt({ ciphertext, nonce, associated_data }: Record<string, string>): Trade {
  const sealed = Buffer.from(ciphertext, 'base64');
  const cipher = createDecipheriv('aes-256-gcm', settings.apiV3Key, nonce)
    .setAAD(Buffer.from(associated_data))
    .setAuthTag(sealed.subarray(-16));
  return JSON.parse(
    String(Buffer.concat([cipher.update(sealed.subarray(0, -16)), cipher.final()])),
  );
}

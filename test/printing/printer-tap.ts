import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import ipp from '@sealsystems/ipp';

/** What to do with a request in place of passing it on and its answer back. */
type Mishap =
  | 'swallow-request'
  | 'halve-request'
  | 'swallow-answer'
  | 'garble-answer'
  | 'feign-success'
  /** The printer takes the job, and says that it will do without this attribute. */
  | { ignores: string }
  | (() => Promise<unknown>);

/** The cable between an agent and a real printer, on which a test can count and spoil requests. */
export async function tapPrinter(printerUri: string) {
  const operations: string[] = [];
  const mishaps = new Map<string, Mishap>();

  const server = createServer(async (request, response) => {
    try {
      const body = await buffer(request);
      const { operation } = ipp.parse(body);
      const mishap = mishaps.get(operation);
      if (typeof mishap === 'function') await mishap();
      if (mishap === 'swallow-request') return void operations.push(operation);
      if (mishap === 'feign-success') {
        // The request's own version and id, with the status "successful-ok" and no attributes.
        const head = Buffer.from(body.subarray(0, 8)).fill(0, 2, 4);
        return void response.end(Buffer.concat([head, Buffer.of(3)]));
      }

      const answer = await fetch(printerUri.replace('ipp:', 'http:'), {
        method: 'POST',
        headers: { 'content-type': 'application/ipp', connection: 'close' },
        body: mishap === 'halve-request' ? body.subarray(0, body.length >> 1) : body,
      });
      const bytes = Buffer.from(await answer.arrayBuffer());
      operations.push(operation);
      if (mishap === 'swallow-answer' || mishap === 'halve-request') return;
      if (typeof mishap === 'object') return void response.end(withIgnored(bytes, mishap.ignores));
      response.end(mishap === 'garble-answer' ? '<html>' : bytes);
    } catch {
      response.destroy();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    uri: `ipp://127.0.0.1:${(server.address() as AddressInfo).port}/ipp/print`,
    mishaps,
    count: (operation: string) => operations.filter((seen) => seen === operation).length,
    /** Breaks the connections that are open, and takes new ones. */
    cut: () => server.closeAllConnections(),
    close: () => void server.close().closeAllConnections(),
  };
}

/** Gives an answer the status "ignored or substituted", and a group that names the attribute. */
function withIgnored(answer: Buffer, name: string): Buffer {
  const [GROUP, UNSUPPORTED, END] = [0x05, 0x10, 0x03];
  const group = [GROUP, UNSUPPORTED, 0, name.length, ...Buffer.from(name), 0, 0];
  const spoilt = Buffer.concat([answer.subarray(0, -1), Buffer.of(...group, END)]);
  spoilt.writeUInt16BE(0x0001, 2);
  return spoilt;
}

import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

type Attributes = { key: string; value: { stringValue: string } }[];

interface OtlpSpan {
  traceId: string;
  spanId: string;
  parentSpanId?: string;
  name: string;
  attributes: Attributes;
  events: { name: string }[];
  status: { code?: number };
}

export type Span = Omit<OtlpSpan, 'attributes'> & {
  service: string;
  attributes: Record<string, string>;
};

const flatten = (attributes: Attributes) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, value.stringValue]));

/** Takes spans as OTLP's JSON over HTTP. */
export async function startCollector() {
  const spans: Span[] = [];
  const bodies: string[] = [];

  function take(body: string) {
    bodies.push(body);
    for (const { resource, scopeSpans } of JSON.parse(body).resourceSpans) {
      const service = flatten(resource.attributes)['service.name'];
      for (const span of (scopeSpans as { spans: OtlpSpan[] }[]).flatMap((scope) => scope.spans)) {
        spans.push({ ...span, service, attributes: flatten(span.attributes) });
      }
    }
  }

  const server = createServer((request, response) => {
    void text(request).then((body) => {
      if (request.url === '/v1/traces') take(body);
      else response.statusCode = 404;
      response.setHeader('content-type', 'application/json').end('{}');
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    bodies,
    spansOf: (orderNo: string) =>
      spans.filter(({ attributes }) => attributes['scanvend.order_no'] === orderNo),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

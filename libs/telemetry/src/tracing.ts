import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { OnApplicationShutdown } from '@nestjs/common';
import type * as Api from '@opentelemetry/api';
import type { BasicTracerProvider, IdGenerator, SpanExporter } from '@opentelemetry/sdk-trace-node';
import { present } from '#libs/contracts';
import type { Log } from '#libs/runtime';
import { type Activity, activityEnded } from './activity.js';
import type { Ids } from './ids.js';

/** A collector that is away may delay a stop by this long. */
const EXPORT_LIMIT_MS = 2_000;

/** The step with which every order begins. */
const FIRST_STEP = 'order_placed';

/** Gives the next span the ids that its activity has already handed on. */
class ChosenIds implements IdGenerator {
  next = { traceId: '', spanId: '' };

  generateTraceId(): string {
    return this.next.traceId;
  }

  generateSpanId(): string {
    return this.next.spanId;
  }
}

/** Sends one service's activities to an OpenTelemetry collector, as spans. */
export class Tracing implements OnApplicationShutdown {
  private constructor(
    private readonly service: string,
    private readonly api: typeof Api,
    private readonly provider: BasicTracerProvider,
    private readonly chosenIds: ChosenIds,
  ) {
    subscribe(activityEnded.name, this.onEnd);
  }

  /** The SDK is loaded only here, so a service that does not trace never pays for it. */
  static async start(service: string, endpoint: string, log: Log): Promise<Tracing> {
    const api = await import('@opentelemetry/api');
    const { OTLPTraceExporter } = await import('@opentelemetry/exporter-trace-otlp-http');
    const { resourceFromAttributes } = await import('@opentelemetry/resources');
    const sdk = await import('@opentelemetry/sdk-trace-node');

    const url = `${endpoint.replace(/\/$/, '')}/v1/traces`;
    const exporter = new OTLPTraceExporter({ url, timeoutMillis: EXPORT_LIMIT_MS });
    const idGenerator = new ChosenIds();
    const provider = new sdk.BasicTracerProvider({
      resource: resourceFromAttributes({
        'service.namespace': 'scanvend',
        'service.name': service,
      }),
      spanProcessors: [new sdk.BatchSpanProcessor(warnOfOutages(exporter, log))],
      idGenerator,
    });
    return new Tracing(service, api, provider, idGenerator);
  }

  async onApplicationShutdown(): Promise<void> {
    unsubscribe(activityEnded.name, this.onEnd);
    // The exporter has logged the cause, and lost spans must not spoil a stop.
    await this.provider.shutdown().catch(() => undefined);
  }

  private readonly onEnd = (message: unknown): void => {
    const activity = message as Activity;
    if (activity.options.service === this.service) this.record(activity);
  };

  /** A span is made at its end, because only then is it known which order it belongs to. */
  private record(activity: Activity): void {
    const { ROOT_CONTEXT, SpanKind, SpanStatusCode, trace, TraceFlags } = this.api;
    const { options, ids, steps, failure } = activity;
    const tracer = this.provider.getTracer('scanvend');
    const startTime = wallClock(activity.startedAt);
    const traceId = present(activity.traceId);
    // Work that an outsider or a sweep began hangs from the root, whose id every service can derive.
    const root = { traceId, spanId: traceId.slice(0, 16) };

    if (steps.some(({ name }) => name === FIRST_STEP)) {
      this.chosenIds.next = root;
      const attributes = attributesOf(ids);
      tracer.startSpan('sale', { startTime, attributes }, ROOT_CONTEXT).end(Date.now());
    }

    const spanId = options.from?.traceparent?.split('-')[2] ?? root.spanId;
    const parent = { traceId, spanId, traceFlags: TraceFlags.SAMPLED, isRemote: true };
    const kinds = { request: SpanKind.SERVER, event: SpanKind.CONSUMER, internal: undefined };
    this.chosenIds.next = { traceId, spanId: present(activity.spanId) };
    const span = tracer.startSpan(
      options.name ?? steps[0]?.name ?? 'transaction',
      { kind: kinds[options.kind], startTime, attributes: attributesOf(ids) },
      trace.setSpanContext(ROOT_CONTEXT, parent),
    );
    for (const { name, at } of steps) span.addEvent(name, wallClock(at));
    if (failure) span.setAttribute('error.type', failure).setStatus({ code: SpanStatusCode.ERROR });
    span.end(Date.now());
  }
}

function attributesOf(ids: Ids): Api.Attributes {
  return {
    'scanvend.order_no': ids.orderNo,
    'scanvend.command_id': ids.commandId,
    'scanvend.job_id': ids.jobId,
    'scanvend.attempt_id': ids.attemptId,
    'scanvend.imei': ids.imei,
  };
}

/** The monotonic clock drifts from the one that services share, so only its differences are used. */
function wallClock(monotonicMs: number): number {
  return Date.now() - (performance.now() - monotonicMs);
}

/** By itself the SDK drops spans without a word. */
function warnOfOutages(exporter: SpanExporter, log: Log): SpanExporter {
  let isFailing = false;
  return {
    export: (spans, done) =>
      exporter.export(spans, (result) => {
        const { error: err } = result;
        if (err && !isFailing) log.warn({ err }, 'Spans are dropped until the collector is back');
        isFailing = err !== undefined;
        done(result);
      }),
    shutdown: () => exporter.shutdown(),
  };
}

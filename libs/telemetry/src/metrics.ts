import type * as Prometheus from 'prom-client';
import { type Log, pause } from '#libs/runtime';

export type Counter<Label extends string = never> = Prometheus.Counter<Label>;
export type Histogram<Label extends string = never> = Prometheus.Histogram<Label>;

export interface Description<Label extends string> {
  readonly name: `scanvend_${string}`;
  readonly help: string;
  /** Each takes a few values of our own choosing. See `BoundedLabel` for anyone else's text. */
  readonly labelNames?: readonly Label[];
}

export interface Sample<Label extends string = never> {
  readonly labels?: Record<Label, string>;
  readonly value: number;
}

type Series<Label extends string> = readonly Record<Label, string>[];

/** Well within a scrape's time limit, which is 10 s by default. */
const READ_LIMIT_MS = 2_000;

/** One service's metrics. Each has a registry of its own, since several may share a process. */
export class Metrics {
  readonly registry: Prometheus.Registry;

  private constructor(
    private readonly client: typeof Prometheus,
    service: string,
    private readonly log: Log,
  ) {
    this.registry = new client.Registry();
    this.registry.setDefaultLabels({ service });
  }

  /** Loaded on demand, because a store's agent is installed without it. */
  static async create(service: string, log: Log): Promise<Metrics> {
    return new Metrics(await import('prom-client'), service, log);
  }

  /**
   * The `known` series start at zero, since Prometheus cannot see the increase that begins a series.
   * Those that depend on data are looked up at each scrape.
   */
  counter<Label extends string = never>(
    description: Description<Label>,
    known: Series<Label> | (() => Promise<Series<Label>>) = [],
  ): Counter<Label> {
    const counter = new this.client.Counter({
      ...description,
      registers: [this.registry],
      collect: async () => {
        const series =
          typeof known === 'function' ? await this.tryToRead(description.name, known) : known;
        for (const labels of series ?? []) counter.inc(labels, 0);
      },
    });
    return counter;
  }

  histogram<Label extends string = never>(
    description: Description<Label> & { readonly buckets: number[] },
    known: Series<Label> = [],
  ): Histogram<Label> {
    const histogram = new this.client.Histogram({ ...description, registers: [this.registry] });
    for (const labels of known) histogram.zero(labels);
    return histogram;
  }

  /** Read at each scrape. If that fails or is slow the gauge is left out, never guessed at. */
  gauge<Label extends string = never>(
    description: Description<Label>,
    read: () => Promise<readonly Sample<Label>[]>,
    unread: readonly Sample<Label>[] = [],
  ): void {
    const gauge = new this.client.Gauge({
      ...description,
      registers: [this.registry],
      collect: async () => {
        const samples = (await this.tryToRead(description.name, read)) ?? unread;
        gauge.reset();
        // A reset leaves a gauge without labels at zero.
        if (!description.labelNames) gauge.remove();
        for (const { labels, value } of samples) gauge.set(labels ?? {}, value);
      },
    });
  }

  /** A gauge that is 1 if the check says so, and 0 if it says not, fails or is slow. */
  check(description: Description<never>, isWell: () => boolean | Promise<boolean>): void {
    this.gauge(description, async () => [{ value: Number(await isWell()) }], [{ value: 0 }]);
  }

  /** Memory, processor time and event loop delay. They are the process's, whatever shares it. */
  watchProcess(): void {
    this.client.collectDefaultMetrics({ register: this.registry });
    // Gauges that are named like counters, which `promtool check metrics` refuses. Each has a twin.
    for (const what of ['handles', 'requests', 'resources']) {
      this.registry.removeSingleMetric(`nodejs_active_${what}_total`);
    }
  }

  private async tryToRead<T>(metric: string, read: () => Promise<T>): Promise<T | undefined> {
    const over = new AbortController();
    try {
      return await Promise.race([read(), pause(READ_LIMIT_MS, over.signal).then(() => undefined)]);
    } catch (err) {
      this.log.debug({ err, metric }, 'A metric could not be read');
      return undefined;
    } finally {
      over.abort();
    }
  }
}

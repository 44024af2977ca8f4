import { Metrics } from '#libs/telemetry';
import type { RunningService } from '#test/service';

/** One scrape of a service. `scanvend_x{a="b",service="order"} 1` is given as `'x{a="b"}': 1`. */
export async function scrape({ app }: RunningService): Promise<Record<string, number>> {
  return samplesOf(await app.get(Metrics).registry.metrics());
}

export function samplesOf(text: string): Record<string, number> {
  const samples = [...text.matchAll(/^scanvend_(\w+)\{(.*)\} (\S+)$/gm)];
  return Object.fromEntries(
    samples.map(([, name, all, value]) => {
      const labels = all.replace(/service="[\w-]+",?/, '').replace(/,$/, '');
      return [labels ? `${name}{${labels}}` : name, Number(value)];
    }),
  );
}

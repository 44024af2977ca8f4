import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { freePort } from '#test/ports';
import { tempDir } from '#test/temp';

export interface Series {
  metric: Record<string, string>;
  value: [number, string];
}

/** A real Prometheus that scrapes these loopback ports each second. */
export async function startPrometheus(ports: number[]) {
  const dir = tempDir('prometheus');
  const address = `127.0.0.1:${await freePort()}`;
  const targets = ports.map((port) => `127.0.0.1:${port}`);
  const job = { job_name: 'scanvend', scrape_interval: '1s', static_configs: [{ targets }] };
  writeFileSync(join(dir, 'prometheus.yml'), JSON.stringify({ scrape_configs: [job] }));

  const args = ['--config.file=prometheus.yml', '--storage.tsdb.path=data'];
  const server = execa('prometheus', [...args, `--web.listen-address=${address}`], {
    cwd: dir,
    reject: false,
  });

  return {
    async query(query: string): Promise<Series[]> {
      const body = new URLSearchParams({ query });
      const response = await fetch(`http://${address}/api/v1/query`, { method: 'POST', body });
      if (!response.ok) throw new Error(`${query}: ${await response.text()}`);
      return (await response.json()).data.result;
    },
    async stop() {
      server.kill();
      await server;
    },
  };
}

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';

export const ROOT = join(import.meta.dirname, '..', '..');
const DIR = join(ROOT, 'deploy', 'monitoring');

export const RULES_FILE = join(DIR, 'alerts.yml');
export const RULE_TEST_FILES = readdirSync(join(DIR, 'tests')).map((name) =>
  join(DIR, 'tests', name),
);

interface Rule {
  alert: string;
  expr: string;
  annotations: { summary: string; runbook: string };
}

export const readYaml = (file: string) => parse(readFileSync(file, 'utf8'));

export const RULES: Rule[] = readYaml(RULES_FILE).groups.flatMap(
  ({ rules }: { rules: Rule[] }) => rules,
);

const dashboard = JSON.parse(readFileSync(join(DIR, 'dashboard.json'), 'utf8'));

/** The dashboard's queries, with Grafana's variables filled in. */
export const PANEL_QUERIES: { expr: string; legendFormat: string }[] = dashboard.panels
  .flatMap(({ targets = [] }) => targets)
  .map(({ expr, legendFormat }: Record<string, string>) => ({
    expr: expr.replaceAll(/\$__(rate_interval|range)/g, '5m'),
    legendFormat,
  }));

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { CENTRAL_SERVICES } from '#libs/contracts';
import { readYaml, ROOT, RULE_TEST_FILES, RULES, RULES_FILE } from './monitoring-files.js';

const ALERTS = RULES.map(({ alert }) => alert);

async function promtool(...args: string[]) {
  const { exitCode, all } = await execa('promtool', args, { all: true, reject: false });
  return exitCode === 0 ? 'passed' : all;
}

it('has rules that Prometheus accepts', async () => {
  expect(await promtool('check', 'rules', RULES_FILE)).toBe('passed');
});

it("passes the rules' own tests", async () => {
  expect(await promtool('test', 'rules', ...RULE_TEST_FILES)).toBe('passed');
});

it('shows each alert both firing and quiet in those tests', () => {
  const cases: { alertname: string; exp_alerts?: object[] }[] = RULE_TEST_FILES.flatMap(
    (file) => readYaml(file).tests,
  ).flatMap((test) => test.alert_rule_test);
  const alertsThat = (fire: boolean) =>
    new Set(cases.filter((one) => 'exp_alerts' in one === fire).map((one) => one.alertname));

  expect(alertsThat(true)).toEqual(new Set(ALERTS));
  expect(alertsThat(false)).toEqual(new Set(ALERTS));
});

it('watches for the absence of each central service', () => {
  const { expr } = RULES.find(({ alert }) => alert === 'ServiceMissing')!;
  const named = [...expr.matchAll(/service="(.+?)"/g)].map(([, service]) => service);

  expect(named.sort()).toEqual([...CENTRAL_SERVICES].sort());
});

it('points each alert to its runbook in the manual, which has none for any other', () => {
  const manual = readFileSync(join(ROOT, 'docs', 'operations.md'), 'utf8');
  const runbooks = manual.split(/^## /m).find((section) => section.startsWith('Runbooks'))!;
  const headings = [...runbooks.matchAll(/^### (.+)\n\n[^#]/gm)].map(([, heading]) => heading);

  expect(RULES.map(({ annotations }) => annotations.runbook).sort()).toEqual(
    headings.map((heading) => `docs/operations.md#${heading.toLowerCase()}`).sort(),
  );
  expect(headings.sort()).toEqual([...ALERTS].sort());
});

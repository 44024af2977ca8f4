import { join } from 'node:path';
import { execa } from 'execa';
import { createLog, logContext } from '#libs/runtime';
import { Activity, BoundedLabel, correlate, fromBaggage, idsOf } from '#libs/telemetry';

const newActivity = () => Activity.internal('order', createLog('order', 'silent'));
const logFields = () => logContext.getStore()?.logFields;

it('takes only ids from a message, and only plain ones', () => {
  const message = { orderNo: 'A1', name: 'cv.pdf', imei: '1\r\nx: y', jobId: 'j'.repeat(65) };

  expect(idsOf(message)).toEqual({ orderNo: 'A1' });
  expect(fromBaggage('orderNo=A1,token=secret,,=,imei')).toEqual({ orderNo: 'A1' });
});

it("stays with its first order, and takes none of another's ids", () =>
  newActivity().run(() => {
    correlate({ orderNo: 'A', jobId: 'a' });
    correlate({ orderNo: 'B', jobId: 'b' });

    expect(logFields()).toEqual({ orderNo: 'A', jobId: 'a' });
  }));

it('lends no ids to a timer that outlives it', async () => {
  const { later } = await newActivity().run(() => {
    correlate({ orderNo: 'A' });
    return { later: new Promise((resolve) => setTimeout(() => resolve(logFields()))) };
  });

  expect(await later).toEqual({});
});

it('gives a label only so many values', () => {
  const label = new BoundedLabel(2);

  expect(['a', 'b', 'c', 'a'].map((text) => label.of(text))).toEqual(['a', 'b', 'other', 'a']);
});

it('loads neither prom-client nor OpenTelemetry just by being imported', async () => {
  const script = `await import('#libs/service'); console.log(Object.keys(require.cache).join())`;
  const { stdout } = await execa(process.execPath, ['--eval', `(async () => { ${script} })()`], {
    cwd: join(import.meta.dirname, '..', '..', '..'),
  });

  expect(stdout).toContain('pino');
  expect(stdout).not.toMatch(/prom-client|@opentelemetry/);
});

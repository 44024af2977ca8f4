import { judgePrinterJob } from '../printer-job.rules.js';
import { findSpoolerJob, isVirtual, judgeWindowsQueue } from './spooler.rules.js';

const queue = { status: ['Normal'], keepsJobs: true, worksOffline: false, jobs: [] };
const job = (flags: string) => ({
  document: 'C:\\agent\\scanvend-1.pdf',
  status: flags.split(', '),
  pagesPrinted: 0,
  totalPages: 2,
});

it.each([
  [{}, 'ready', true],
  [{ status: ['TonerLow'] }, 'ready', true],
  [{ status: ['Error', 'PaperOut'] }, 'no_paper', true],
  [{ status: ['Paused'] }, 'fault', true],
  [{ worksOffline: true }, 'offline', true],
  [{ keepsJobs: false }, 'unsupported', true],
  [{ jobs: [job('Error, Complete, Retained')] }, 'ready', true],
  [{ jobs: [job('Printing')] }, 'ready', false],
  [{ jobs: [job('Printing, PaperOut')] }, 'no_paper', false],
])('calls a queue with %j %s', (change, condition, idle) => {
  expect(judgeWindowsQueue({ ...queue, ...change })).toMatchObject({ condition, idle });
});

it('has no capabilities from a driver that could not be asked', () => {
  const abilities = { papers: [], colour: false, duplex: false };
  expect(judgeWindowsQueue({ ...queue, abilities }).capabilities).toBeUndefined();
});

it.each([
  ['Normal', 'pending', undefined],
  ['Printing, Retained', 'processing', undefined],
  ['Printing, Complete, Retained', 'processing', undefined],
  ['Printed, Restart', 'processing', undefined],
  ['Error, Printing', 'processing', 'fault'],
  ['Complete, Retained', 'completed', undefined],
  ['PaperOut, Complete', 'completed', 'no_paper'],
  ['Printed, Deleting', 'canceled', undefined],
  ['Deleting, Printing', 'canceled', undefined],
])('reads a job that is %s as %s', (flags, state, holdup) => {
  const jobs = [{ ...job('Printed'), document: 'Other' }, job(flags)];
  expect(findSpoolerJob({ ...queue, jobs }, 'scanvend-1')).toMatchObject({ state, holdup });
});

it.each([
  ['Normal', 'unknown'],
  ['Error', 'printing'],
])('finds a job that is complete with an error, in a queue that is %s, %s', (flag, kind) => {
  const jobs = [job('Error, Complete, Retained')];
  const found = findSpoolerJob({ ...queue, status: [flag], jobs }, 'scanvend-1');
  const layout = { impressions: 2, ticket: { duplex: false }, blankPages: [] };
  expect(judgePrinterJob(found, layout, true).kind).toBe(kind);
});

it.each([
  ['Microsoft Print To PDF', 'PORTPROMPT:', true],
  ['Microsoft XPS Document Writer v4', 'PORTPROMPT:', true],
  ['Microsoft Shared Fax Driver', 'SHRFAX:', true],
  ['Microsoft Software Printer Driver', 'Microsoft.Office.OneNote_16001', true],
  ['Send to Microsoft OneNote 16 Driver', 'nul:', true],
  ['Canon Generic Plus XPS', 'IP_192.168.1.20', false],
  ['Microsoft IPP Class Driver', 'WSD-1', false],
])('%s on %s is virtual: %s', (driver, port, virtual) => {
  expect(isVirtual({ driver, port })).toBe(virtual);
});

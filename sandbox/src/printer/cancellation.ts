import { promisify } from 'node:util';

/** ippeveprinter does not tell its engine that a job was cancelled, so the engine has to ask. */
export async function isCancelled(jobUri: string): Promise<boolean> {
  // Loaded late, since most jobs never stall.
  const { default: ipp } = await import('@sealsystems/ipp');
  const printer = new ipp.Printer(jobUri, { timeout: 5_000, agent: false });
  const answer = (await promisify(printer.execute.bind(printer))('Get-Job-Attributes', {
    'operation-attributes-tag': { 'job-uri': jobUri },
  }).catch(() => ({}))) as { 'job-attributes-tag'?: { 'job-state-reasons'?: unknown } };
  return answer['job-attributes-tag']?.['job-state-reasons'] === 'processing-to-stop-point';
}

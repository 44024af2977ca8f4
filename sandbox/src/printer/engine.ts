// ippeveprinter runs this once for each job and follows it on standard error. Any exit code but 0
// aborts the job.
import { printJob } from './print-job.js';

const [printerDir, file] = process.argv.slice(2);
try {
  if (!printerDir || !file) throw new Error('Usage: engine PRINTER_DIR JOB_FILE');
  await printJob(printerDir, file, Number(process.env.IPP_COPIES ?? 1));
} catch (error) {
  process.stderr.write(`ERROR: ${(error as Error).message.replaceAll('\n', ' ')}\n`);
  process.exitCode = 1;
}

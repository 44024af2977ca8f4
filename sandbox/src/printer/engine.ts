// ippeveprinter runs this once for each job and follows it on standard error. Any exit code but 0
// aborts the job.
import { printJob } from './print-job.js';
import { readTicket } from './ticket.js';

const [printerDir, printerUri, file] = process.argv.slice(2);
try {
  if (!printerDir || !file) throw new Error('Usage: engine PRINTER_DIR PRINTER_URI JOB_FILE');
  const { IPP_JOB_ID, CONTENT_TYPE } = process.env;
  const isRaster = CONTENT_TYPE === 'image/pwg-raster';
  // IPP_JOB_URI has the address that the client used, which may be a proxy's.
  const uri = `${printerUri}/${IPP_JOB_ID}`;
  await printJob(printerDir, { file, isRaster, ticket: readTicket(process.env), uri });
} catch (error) {
  process.stderr.write(`ERROR: ${(error as Error).message.replaceAll('\n', ' ')}\n`);
  process.exitCode = 1;
}

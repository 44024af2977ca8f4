import { readFileSync } from 'node:fs';
import { inspectCompound } from './inspect-compound.js';
import { inspectZip } from './inspect-zip.js';
import type { InspectTask, OfficeFile } from './office-file.js';

/** Tells which Office file the bytes are, or throws `Rejected`. */
export function inspect(task: InspectTask): OfficeFile {
  const { path } = task;
  const bytes = readFileSync(path);
  const start = bytes.toString('latin1', 0, 2);
  if (start === 'PK') return inspectZip(bytes, task);
  // Word opens RTF that is named .doc, and many systems export just that.
  if (start === '{\\') return { path, format: 'word', filter: 'Rich Text Format' };
  return inspectCompound(bytes, path);
}

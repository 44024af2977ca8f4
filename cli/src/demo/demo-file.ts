import { openAsBlob } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { PageSizes, PDFDocument } from '@cantoo/pdf-lib';
import { messageOf } from '#libs/runtime';

export interface CustomerFile {
  readonly name: string;
  readonly content: Blob;
}

export async function loadDemoFile(path: string | undefined): Promise<CustomerFile> {
  if (path === undefined) return { name: 'hello.pdf', content: await builtInPage() };

  const stats = await stat(path).catch((cause: unknown) => {
    throw new Error(`Cannot read the file to print. ${messageOf(cause)}`, { cause });
  });
  if (!stats.isFile()) throw new Error(`${path} is not a file.`);
  if (stats.size === 0) throw new Error(`${path} is empty.`);
  return { name: basename(path), content: await openAsBlob(path) };
}

async function builtInPage(): Promise<Blob> {
  const pdf = await PDFDocument.create();
  const page = pdf.addPage(PageSizes.A4);
  page.drawText('ScanVend', { x: 72, y: 720, size: 40 });
  page.drawText('Scanned, paid for, and printed once.', { x: 72, y: 684, size: 16 });
  return new Blob([await pdf.save()]);
}

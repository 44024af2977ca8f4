import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PageSizes, PDFDocument } from '@cantoo/pdf-lib';
import { execa } from 'execa';
import sharp from 'sharp';

const NAMESPACES = ['office', 'text', 'table', 'style'].map(
  (name) => `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`,
);

/** Two reports as PDF, one as Word, and a scan. */
export async function makeBenchFiles(dir: string) {
  return [
    await saveReport(dir, 100, 'pdf'),
    await saveReport(dir, 1_000, 'pdf'),
    await saveReport(dir, 2, 'docx'),
    await saveScan(dir, 100),
  ];
}

/** Each page has a coloured heading, 700 Chinese characters and a table of 40 cells. */
async function saveReport(dir: string, pages: number, format: string) {
  const chinese = (seed: number, length: number) =>
    new TextDecoder('gbk').decode(
      Uint8Array.from({ length: 2 * length }, (_, at) => {
        const character = (seed * 7_919 + (at >> 1) * 104_729) % (39 * 94);
        return at % 2 === 0 ? 0xb0 + Math.floor(character / 94) : 0xa1 + (character % 94);
      }),
    );
  const paragraph = (text: string, style = 'body') =>
    `<text:p text:style-name="${style}">${text}</text:p>`;
  const cell = (text: string) =>
    `<table:table-cell table:style-name="cell">${paragraph(text)}</table:table-cell>`;
  const row = (seed: number) =>
    `<table:table-row>${[1, 2, 3, 4, 5].map((column) => cell(`${seed * column}.00`)).join('')}</table:table-row>`;
  const page = (number: number) =>
    paragraph(`第${number}节`, 'heading') +
    [1, 2, 3, 4].map((part) => paragraph(chinese(4 * number + part, 175))).join('') +
    '<table:table><table:table-column table:number-columns-repeated="5"/>' +
    [1, 2, 3, 4, 5, 6, 7, 8].map((line) => row(number * line)).join('') +
    '</table:table>';

  const font = 'style:font-family-asian="AR PL SungtiL GB"';
  const source = join(dir, `report-${pages}.fodt`);
  await writeFile(
    source,
    `<?xml version="1.0" encoding="UTF-8"?>
<office:document ${NAMESPACES.join(' ')} xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0" office:mimetype="application/vnd.oasis.opendocument.text">
<office:automatic-styles>
  <style:style style:name="body" style:family="paragraph"><style:text-properties ${font}/></style:style>
  <style:style style:name="heading" style:family="paragraph">
    <style:paragraph-properties fo:break-before="page"/><style:text-properties ${font} fo:color="#c00000"/>
  </style:style>
  <style:style style:name="cell" style:family="table-cell"><style:table-cell-properties fo:border="0.5pt solid #000000"/></style:style>
</office:automatic-styles>
<office:body><office:text>${Array.from({ length: pages }, (_, at) => page(at + 1)).join('\n')}</office:text></office:body>
</office:document>`,
  );
  const profile = `-env:UserInstallation=${pathToFileURL(join(dir, 'profile')).href}`;
  await execa('soffice', [profile, '--headless', '--convert-to', format, '--outdir', dir, source]);
  return join(dir, `report-${pages}.${format}`);
}

/** Each page is a colour JPEG of A4 at 200 dots to the inch, with a scanner's noise. */
async function saveScan(dir: string, pages: number) {
  const noise = { type: 'gaussian', mean: 225, sigma: 9 } as const;
  const create = { width: 1_654, height: 2_339, channels: 3, background: 'white', noise } as const;
  const jpeg = new Uint8Array(await sharp({ create }).jpeg({ quality: 78 }).toBuffer());

  const pdf = await PDFDocument.create();
  const [width, height] = PageSizes.A4;
  for (let page = 0; page < pages; page++) {
    pdf.addPage(PageSizes.A4).drawImage(await pdf.embedJpg(jpeg), { width, height });
  }
  const path = join(dir, `scan-${pages}.pdf`);
  await writeFile(path, await pdf.save());
  return path;
}

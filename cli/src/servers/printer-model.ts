import { join } from 'node:path';
import { writePrivateFile } from './private-files.js';

/** In hundredths of a millimetre, as IPP measures. */
const MEDIA = {
  A4: { name: 'iso_a4_210x297mm', width: 21_000, height: 29_700 },
  A3: { name: 'iso_a3_297x420mm', width: 29_700, height: 42_000 },
};
const MARGIN = 423;
const EDGES = ['top', 'bottom', 'left', 'right'];

type Paper = keyof typeof MEDIA;

/** What a sandbox printer can do. */
export interface PrinterModel {
  /** The first is its default. */
  readonly papers: readonly [Paper, ...Paper[]];
  readonly colour: boolean;
  readonly duplex: boolean;
  /** It knows `print-scaling`, which older printers do not. */
  readonly scaling: boolean;
  /** Like many cheap printers, it reads PWG raster and no PDF. */
  readonly rasterOnly?: boolean;
}

export const FULL_MODEL: PrinterModel = {
  papers: ['A4', 'A3'],
  colour: true,
  duplex: true,
  scaling: true,
};
export const BASIC_MODEL: PrinterModel = {
  papers: ['A4'],
  colour: false,
  duplex: false,
  scaling: false,
};

/** Writes the file for `ippeveprinter -a`, whose other options cannot offer A3. Returns its path. */
export async function writeModel(dir: string, model: PrinterModel): Promise<string> {
  const attributes = [...describeMedia(model), ...describeEngine(model), ...describeInk(model)];
  const file = join(dir, 'attributes.conf');
  await writePrivateFile(file, attributes.map((attribute) => `ATTR ${attribute}\n`).join(''));
  return file;
}

function describeMedia({ papers }: PrinterModel): string[] {
  const names = papers.map((paper) => MEDIA[paper].name).join();
  return [
    `keyword media-supported ${names}`,
    `keyword media-ready ${names}`,
    `keyword media-default ${MEDIA[papers[0]].name}`,
    `collection media-size-supported ${papers.map(sizeOf).join()}`,
    `collection media-col-database ${papers.map(mediaColOf).join()}`,
    `collection media-col-ready ${papers.map(mediaColOf).join()}`,
    `collection media-col-default ${mediaColOf(papers[0])}`,
    ...EDGES.map((edge) => `integer media-${edge}-margin-supported ${MARGIN}`),
  ];
}

function describeEngine({ duplex, scaling, rasterOnly }: PrinterModel): string[] {
  const format = rasterOnly ? 'image/pwg-raster' : 'application/pdf';
  return [
    'text printer-make-and-model "ScanVend Sandbox"',
    `mimeMediaType document-format-supported ${format}`,
    `mimeMediaType document-format-preferred ${format}`,
    `rangeOfInteger copies-supported 1-${rasterOnly ? 1 : 999}`,
    `keyword sides-supported one-sided${duplex ? ',two-sided-long-edge,two-sided-short-edge' : ''}`,
    'keyword sides-default one-sided',
    'resolution printer-resolution-supported 600dpi',
    'resolution pwg-raster-document-resolution-supported 600dpi',
    'keyword pwg-raster-document-sheet-back normal',
    ...(scaling ? ['keyword print-scaling-supported auto,auto-fit,fill,fit,none'] : []),
  ];
}

function describeInk({ colour }: PrinterModel): string[] {
  return [
    `boolean color-supported ${colour}`,
    `keyword print-color-mode-supported monochrome${colour ? ',color' : ''}`,
    // A job comes out in colour only if it asks.
    'keyword print-color-mode-default monochrome',
    `keyword pwg-raster-document-type-supported sgray_8${colour ? ',srgb_8' : ''}`,
    'octetString printer-supply "index=1;type=ink;unit=percent;maxcapacity=100;level=75;"',
    'text printer-supply-description "Black Ink"',
  ];
}

function sizeOf(paper: Paper): string {
  const { width, height } = MEDIA[paper];
  return `{ MEMBER integer x-dimension ${width} MEMBER integer y-dimension ${height} }`;
}

function mediaColOf(paper: Paper): string {
  const margins = EDGES.map((edge) => `MEMBER integer media-${edge}-margin ${MARGIN}`);
  return `{ MEMBER collection media-size ${sizeOf(paper)} ${margins.join(' ')} }`;
}

import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { type PDFDocument, PDFName } from '@cantoo/pdf-lib';
import { type Paper, PAPERS, type Size } from '../layout/geometry.rules.js';
import type { Cell, Run } from '../layout/run.rules.js';
import { type Form, gather } from './gather.js';
import { Imposition, type Side } from './impose.js';
import type { SavedPdf } from './tasks.js';

export interface ComposeTask {
  /** Each document's converted PDF, by its id. */
  readonly paths: Readonly<Record<string, string>>;
  readonly runs: readonly Run[];
  readonly blankPages: readonly number[];
  readonly paper: Paper;
  readonly colour: boolean;
  readonly outputPath: string;
}

const BLANK: Side = {};

/** Makes the print file, in which each source page is stored once however often it is printed. */
export async function compose(task: ComposeTask): Promise<SavedPdf> {
  const { runs, outputPath } = task;
  const paper = PAPERS[task.paper];
  const { pdf, formOf } = await gatherCells(task);

  const imposition = new Imposition(pdf, formOf, paper, task.colour);
  const sides = runs.flatMap((run) =>
    Array<Side[]>(run.copies).fill(imposition.sidesOf(run)).flat(),
  );
  for (const page of task.blankPages) sides.splice(page - 1, 0, BLANK);
  replacePages(pdf, sides, paper);

  // The oldest printers cannot read object streams.
  const bytes = await pdf.save({ useObjectStreams: false, objectsPerTick: Infinity });
  writeFileSync(outputPath, bytes);
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  return { pages: sides.length, sizeBytes: bytes.length, sha256 };
}

async function gatherCells({
  paths,
  runs,
  outputPath,
}: ComposeTask): Promise<{ pdf: PDFDocument; formOf: (cell: Cell) => Form }> {
  const cells = runs.flatMap((run) => run.cells);
  const selections = Object.entries(paths).map(([id, path]) => {
    const own = cells.filter(({ documentId }) => documentId === id);
    return { id, path, pages: [...new Set(own.map(({ page }) => page))] };
  });
  const { pdf, forms } = await gather(selections, outputPath);

  const names = selections.flatMap(({ id, pages }) => pages.map((page) => `${id} ${page}`));
  const byName = new Map(forms.map((form, index) => [names[index], form]));
  function formOf({ documentId, page }: Cell): Form {
    const form = byName.get(`${documentId} ${page}`);
    if (!form) throw new Error(`Page ${page} of ${documentId} was not gathered`);
    return form;
  }
  return { pdf, formOf };
}

/** All at once: adding and removing pages one by one takes time in the square of their number. */
function replacePages(pdf: PDFDocument, sides: readonly Side[], paper: Size): void {
  const { context, catalog } = pdf;
  for (const page of pdf.getPages()) context.delete(page.ref);

  const Parent = catalog.get(PDFName.of('Pages'));
  const common = {
    Type: 'Page',
    Parent,
    MediaBox: [0, 0, paper.width, paper.height],
    Resources: {},
  };
  const kids = sides.map((side) => context.register(context.obj({ ...common, ...side })));
  catalog.Pages().set(PDFName.of('Kids'), context.obj(kids));
  catalog.Pages().set(PDFName.of('Count'), context.obj(kids.length));
}

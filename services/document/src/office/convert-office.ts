import {
  charactersMissing,
  type Draft,
  fontsReplaced,
  type Notice,
  shownNames,
} from '../conversion/draft.js';
import { outputOf } from '../conversion/output-of.js';
import { Rejected } from '../conversion/rejection.js';
import type { Workshop } from '../conversion/workshop.js';
import { findMissingCharacters } from '../fonts/find-missing-characters.js';
import { listFonts } from '../fonts/list-fonts.js';
import { judgeReplaced } from '../fonts/substitutes.rules.js';
import { withWordSpacing } from '../fonts/word-spacing.js';
import { printToPdf, saveAs } from './libreoffice.js';
import type { FitTask, InspectTask, OfficeFile } from './office-file.js';
import { DAMAGED, LOCKED } from './refusals.js';

const TRIAL = 'trial.xlsx';

const TRACKED_CHANGES: Notice = {
  code: 'tracked_changes',
  message:
    'The file has tracked changes. They are printed as marked, which can make a page count as colour. ' +
    'For a clean copy, accept them in Word or WPS and upload the file again.',
  names: [],
};

/** Word, Excel and PowerPoint, old and new. Any other ZIP or compound file is refused. */
export async function convertOffice(workshop: Workshop, input: string): Promise<Draft> {
  const inspect = (path: string): Promise<OfficeFile> => {
    const task: InspectTask = { path, trialPath: workshop.pathOf(TRIAL) };
    return workshop.runScript('office/script.js', task);
  };

  let file = await inspect(input);
  if (file.needsXlsx) {
    file = await inspect(opened(file, await saveAs(workshop, file.path, file.filter, 'xlsx')));
  }
  const fitted = file.format === 'sheet' ? await fitSheets(workshop, file) : undefined;
  const installed = await listFonts(workshop);
  const fonts = file.format === 'word' ? await withWordSpacing(workshop, installed) : undefined;
  const path = opened(
    file,
    await printToPdf(workshop, fitted?.path ?? file.path, file.filter, fonts),
  );

  const drawn = await outputOf(workshop, { command: 'pdffonts', args: [path] });
  const present = installed.flatMap(({ families }) => families);
  const replaced = judgeReplaced(file.fonts ?? [], present, drawn);
  const notices = [
    ...fontsReplaced(replaced),
    ...charactersMissing(await findMissingCharacters(workshop, path)),
    ...sheetsFitted(fitted?.sheets),
  ];
  if (file.hasTrackedChanges) notices.push(TRACKED_CHANGES);
  return { path, format: file.format, notices };
}

async function fitSheets(
  workshop: Workshop,
  file: OfficeFile,
): Promise<{ path: string; sheets: string[] }> {
  const path = workshop.pathOf('fitted.xlsx');
  const boxesPath = file.needsTrial ? await printTrial(workshop, file) : undefined;
  const task: FitTask = { path: file.path, fittedPath: path, boxesPath };
  return { path, sheets: await workshop.runScript('office/fit-script.js', task) };
}

/** The path of the list of its words and their places. */
async function printTrial(workshop: Workshop, file: OfficeFile): Promise<string> {
  const trial = opened(file, await printToPdf(workshop, workshop.pathOf(TRIAL), file.filter));
  const boxesPath = workshop.pathOf('boxes.html');
  await outputOf(workshop, { command: 'pdftotext', args: ['-raw', '-bbox', trial, boxesPath] });
  return boxesPath;
}

function opened({ mayBeLocked }: OfficeFile, output: string | undefined): string {
  if (output === undefined) throw new Rejected(mayBeLocked ? LOCKED : DAMAGED);
  return output;
}

function sheetsFitted(sheets: readonly string[] = []): Notice[] {
  if (sheets.length === 0) return [];
  const names = shownNames(sheets);
  const message =
    `Sheets that are wider than the paper were shrunk or turned to fit it: ${names.join(', ')}. ` +
    'One that would be too small to read goes on over more pages. Check the preview.';
  return [{ code: 'sheet_fitted', message, names }];
}

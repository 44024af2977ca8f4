import type { Format } from '../conversion/draft.js';

/** An Office file as it is handed to LibreOffice. */
export interface OfficeFile {
  readonly path: string;
  readonly format: Format;
  /** LibreOffice's name for the type, so that it does not guess one. */
  readonly filter: string;
  /** A workbook whose sheets can be fitted only once it is saved as xlsx. */
  readonly needsXlsx?: boolean;
  /** It is encrypted, but perhaps only against changes, and then it opens all the same. */
  readonly mayBeLocked?: boolean;
  /** Those that it names for its text. The old formats are not searched. */
  readonly fonts?: readonly string[];
  /** Known only of a docx. */
  readonly hasTrackedChanges?: boolean;
  /** A workbook with sheets whose scale is ours to choose. */
  readonly needsTrial?: boolean;
}

export interface InspectTask {
  readonly path: string;
  /** Where to write a workbook's copy for the trial print. */
  readonly trialPath: string;
}

export interface FitTask {
  readonly path: string;
  readonly fittedPath: string;
  /** The words of the trial print and their places, if there was one. */
  readonly boxesPath?: string;
}

// What crosses between the service and its worker threads.

export interface ConvertTask {
  readonly inputPath: string;
  readonly outputPath: string;
  readonly maxPages: number;
}

export interface Source {
  readonly path: string;
  readonly copies: number;
  /** Sides to leave out at the start. */
  readonly skip?: number;
}

export interface ComposeTask {
  readonly sources: readonly Source[];
  readonly outputPath: string;
}

export interface SavedPdf {
  readonly pages: number;
  readonly sizeBytes: number;
  readonly sha256: string;
}

export interface WorkerData {
  readonly memoryBytes: number;
}

/** Why a file cannot be printed, and what the customer can do about it. */
export interface Rejection {
  readonly code: 'password_protected' | 'unsupported_format' | 'damaged' | 'too_large';
  readonly message: string;
}

export const Rejections = {
  notPdf: {
    code: 'unsupported_format',
    message: 'Only PDF files can be printed. Save or export this file as a PDF and upload that.',
  },
  dynamicForm: {
    code: 'unsupported_format',
    message: 'This is an XFA form. Open it in Adobe Reader, print it to a PDF and upload that.',
  },
  locked: {
    code: 'password_protected',
    message: 'The PDF needs a password to open. Save a copy without one and upload that.',
  },
  damaged: {
    code: 'damaged',
    message: 'The PDF is damaged or incomplete. Download or export it again and upload that.',
  },
  unreadable: {
    code: 'damaged',
    message: 'The file could not be read after several tries. Export it again and upload that.',
  },
  tooComplex: {
    code: 'too_large',
    message: 'The PDF needs too much time or memory to prepare. Split it into smaller files.',
  },
  tooManyPages: (pages: number, maxPages: number): Rejection => ({
    code: 'too_large',
    message: `The PDF has ${pages} pages and the limit is ${maxPages}. Split it into smaller files.`,
  }),
} as const satisfies Record<string, Rejection | ((...facts: number[]) => Rejection)>;

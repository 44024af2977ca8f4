import { createHash } from 'node:crypto';
import { closeSync, fstatSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { workerData } from 'node:worker_threads';
import { init, type WrappedPdfiumModule } from '@embedpdf/pdfium';
import { type Rejection, Rejections, type SavedPdf, type WorkerData } from './tasks.js';

/** The address of an object in PDFium's memory. 0 is failure. */
export type Handle = number;

export type Pdfium = WrappedPdfiumModule;

/** Ends a task from any depth, with the answer for the customer. */
export class Rejected extends Error {
  constructor(readonly rejection: Rejection) {
    super(rejection.message);
  }
}

const PASSWORD_NEEDED = 4;
const UNKNOWN_ENCRYPTION = 5;

/** What the package's types leave out. */
interface Runtime {
  /** Replaced whenever the memory grows. */
  readonly HEAPU8: Uint8Array;
  addFunction(callback: (...values: number[]) => number, signature: string): number;
}

interface Imports {
  readonly env: { emscripten_resize_heap: (sizeBytes: number) => boolean };
}

// Node has this global, but TypeScript declares it only together with the browser's.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: Imports) => object;
  RuntimeError: new () => Error;
};

const code = new WebAssembly.Module(
  readFileSync(new URL(import.meta.resolve('@embedpdf/pdfium/pdfium.wasm'))),
);

/**
 * Gives the work an instance of PDFium of its own, which is dropped whole afterwards. So nothing
 * has to be freed, and neither a crash nor a customer's bytes can reach the next task.
 */
export async function withPdfium<T>(work: (pdfium: Pdfium) => T): Promise<T | Rejection> {
  const pdfium = await init({ instantiateWasm });
  pdfium.PDFiumExt_Init();
  try {
    return work(pdfium);
  } catch (error) {
    if (error instanceof Rejected) return error.rejection;
    if (error instanceof WebAssembly.RuntimeError) return Rejections.damaged;
    throw error;
  }
}

/** A thread's resource limits leave out WebAssembly's memory, so its growth is checked here. */
function instantiateWasm(imports: Imports, ready: (instance: object) => object): object {
  const { memoryBytes } = workerData as WorkerData;
  const resize = imports.env.emscripten_resize_heap;
  imports.env.emscripten_resize_heap = (sizeBytes) => {
    // The size arrives as a signed 32-bit integer.
    if (sizeBytes >>> 0 > memoryBytes) throw new Rejected(Rejections.tooComplex);
    return resize(sizeBytes);
  };
  return ready(new WebAssembly.Instance(code, imports));
}

export function openPdf(pdfium: Pdfium, bytes: Uint8Array): Handle {
  const pdf = pdfium.FPDF_LoadMemDocument(copyIn(pdfium, bytes), bytes.length, '');
  if (pdf) return pdf;
  const locked = [PASSWORD_NEEDED, UNKNOWN_ENCRYPTION].includes(pdfium.FPDF_GetLastError());
  throw new Rejected(locked ? Rejections.locked : Rejections.damaged);
}

/** Copies made in one call share their fonts, images and content. */
export function appendPages(
  pdfium: Pdfium,
  target: Handle,
  source: Handle,
  { copies = 1, skip = 0 } = {},
): void {
  const pages = pdfium.FPDF_GetPageCount(source);
  const order = Int32Array.from({ length: pages * copies }, (_, side) => side % pages).slice(skip);
  const list = copyIn(pdfium, new Uint8Array(order.buffer));
  const end = pdfium.FPDF_GetPageCount(target);
  if (!pdfium.FPDF_ImportPagesByIndex(target, source, list, order.length, end)) {
    throw new Rejected(Rejections.damaged);
  }
}

/** Writes the file piece by piece: gathering it in PDFium would take several times its size. */
export function savePdf(pdfium: Pdfium, pdf: Handle, path: string): SavedPdf {
  const hash = createHash('sha256');
  const file = openSync(path, 'w');
  function writeBlock(_writer: Handle, address: Handle, sizeBytes: number): number {
    const block = runtimeOf(pdfium).HEAPU8.subarray(address, address + sizeBytes);
    writeFileSync(file, block);
    hash.update(block);
    return 1;
  }
  try {
    // An FPDF_FILEWRITE: its version, then the callback.
    const fields = Int32Array.of(1, runtimeOf(pdfium).addFunction(writeBlock, 'iiii'));
    const writer = copyIn(pdfium, new Uint8Array(fields.buffer));
    if (!pdfium.FPDF_SaveAsCopy(pdf, writer, 0)) throw new Rejected(Rejections.damaged);
    const pages = pdfium.FPDF_GetPageCount(pdf);
    return { pages, sizeBytes: fstatSync(file).size, sha256: hash.digest('hex') };
  } finally {
    closeSync(file);
  }
}

function copyIn(pdfium: Pdfium, bytes: Uint8Array): Handle {
  const address = pdfium.pdfium.wasmExports.malloc(bytes.length);
  runtimeOf(pdfium).HEAPU8.set(bytes, address);
  return address;
}

function runtimeOf({ pdfium }: Pdfium): Runtime {
  return pdfium as unknown as Runtime;
}

import { createHash } from 'node:crypto';
import { closeSync, fstatSync, openSync, readFileSync, readSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { workerData } from 'node:worker_threads';
import { init, type WrappedPdfiumModule } from '@embedpdf/pdfium';
import { Rejected, type Rejection, TOO_COMPLEX } from '../conversion/rejection.js';
import { DAMAGED, type SavedPdf, type WorkerData } from './tasks.js';

/** The address of an object in PDFium's memory. 0 is failure. */
export type Handle = number;

const PASSWORD_NEEDED = 4;
const UNKNOWN_ENCRYPTION = 5;

const LOCKED: Rejection = {
  code: 'password_protected',
  message: 'The PDF needs a password to open. Save a copy without one and upload that.',
};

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

let code: object | undefined;

setFlagsFromString('--expose-gc');
/** V8 is in no hurry to free a dropped instance, which can be several times the file's size. */
export const collectGarbage = runInNewContext('gc') as () => void;

/**
 * Gives the work an instance of PDFium of its own, which is dropped whole afterwards. So nothing
 * has to be freed, and neither a crash nor a customer's bytes can reach the next task.
 */
export async function withPdfium<T>(work: (pdfium: Pdfium) => T): Promise<T> {
  // Unless it is given a name, it takes this program's path, and aborts if that is not ASCII.
  const options = { instantiateWasm, thisProgram: 'pdfium' };
  const pdfium = new Pdfium(await init(options));
  try {
    return work(pdfium);
  } catch (error) {
    throw error instanceof WebAssembly.RuntimeError ? new Rejected(DAMAGED) : error;
  } finally {
    pdfium.closeFiles();
  }
}

/** A thread's resource limits leave out WebAssembly's memory, so its growth is checked here. */
function instantiateWasm(imports: Imports, ready: (instance: object) => object): object {
  const { memoryBytes } = workerData as WorkerData;
  const resize = imports.env.emscripten_resize_heap;
  imports.env.emscripten_resize_heap = (sizeBytes) => {
    // The size arrives as a signed 32-bit integer.
    if (sizeBytes >>> 0 > memoryBytes) throw new Rejected(TOO_COMPLEX);
    return resize(sizeBytes);
  };
  code ??= new WebAssembly.Module(
    readFileSync(createRequire(import.meta.url).resolve('@embedpdf/pdfium/pdfium.wasm')),
  );
  return ready(new WebAssembly.Instance(code, imports));
}

/** The steps that need PDFium's memory or callbacks. Its plain C functions are on `api`. */
export class Pdfium {
  private readonly runtime: Runtime;
  private readonly files: number[] = [];

  constructor(readonly api: WrappedPdfiumModule) {
    this.runtime = api.pdfium as unknown as Runtime;
    api.PDFiumExt_Init();
  }

  /** Reads only the parts that are used, so a page of a large file costs little. */
  open(path: string): Handle {
    const file = this.openFile(path, 'r');
    const read = (_self: Handle, position: number, address: Handle, sizeBytes: number): number =>
      Number(
        readSync(file, this.bytesAt(address, sizeBytes), 0, sizeBytes, position) === sizeBytes,
      );
    // An FPDF_FILEACCESS: the length, the callback, and a value for it.
    const access = this.copyIn([fstatSync(file).size, this.runtime.addFunction(read, 'iiiii'), 0]);
    const pdf = this.api.FPDF_LoadCustomDocument(access, '');
    if (pdf) return pdf;
    const locked = [PASSWORD_NEEDED, UNKNOWN_ENCRYPTION].includes(this.api.FPDF_GetLastError());
    throw new Rejected(locked ? LOCKED : DAMAGED);
  }

  /** Pages that are copied in one call share their fonts and images. Indexes are from 0. */
  append(target: Handle, source: Handle, indexes: readonly number[]): void {
    const end = this.api.FPDF_GetPageCount(target);
    const list = this.copyIn(indexes);
    if (!this.api.FPDF_ImportPagesByIndex(target, source, list, indexes.length, end)) {
      throw new Rejected(DAMAGED);
    }
  }

  withPage<T>(pdf: Handle, index: number, work: (page: Handle) => T): T {
    const page = this.api.FPDF_LoadPage(pdf, index);
    if (!page) throw new Rejected(DAMAGED);
    const result = work(page);
    this.api.FPDF_ClosePage(page);
    return result;
  }

  /** Writes the file piece by piece: gathering it in PDFium would take several times its size. */
  save(pdf: Handle, path: string, watch?: (block: Buffer) => void): SavedPdf {
    const hash = createHash('sha256');
    const file = this.openFile(path, 'w');
    const write = (_self: Handle, address: Handle, sizeBytes: number): number => {
      const block = this.bytesAt(address, sizeBytes);
      writeFileSync(file, block);
      hash.update(block);
      watch?.(block);
      return 1;
    };
    // An FPDF_FILEWRITE: its version, then the callback.
    const writer = this.copyIn([1, this.runtime.addFunction(write, 'iiii')]);
    if (!this.api.FPDF_SaveAsCopy(pdf, writer, 0)) throw new Rejected(DAMAGED);
    const pages = this.api.FPDF_GetPageCount(pdf);
    return { pages, sizeBytes: fstatSync(file).size, sha256: hash.digest('hex') };
  }

  allocate(sizeBytes: number): Handle {
    return this.api.pdfium.wasmExports.malloc(sizeBytes);
  }

  /** A view, which is good only until PDFium next runs. */
  bytesAt(address: Handle, sizeBytes: number): Buffer {
    return Buffer.from(this.runtime.HEAPU8.buffer, address, sizeBytes);
  }

  closeFiles(): void {
    for (const file of this.files.splice(0)) closeSync(file);
  }

  private openFile(path: string, flags: 'r' | 'w'): number {
    const file = openSync(path, flags);
    this.files.push(file);
    return file;
  }

  private copyIn(integers: readonly number[]): Handle {
    const bytes = new Uint8Array(Int32Array.from(integers).buffer);
    const address = this.allocate(bytes.length);
    this.bytesAt(address, bytes.length).set(bytes);
    return address;
  }
}

import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import {
  Documents,
  DocumentStatus,
  type Fields,
  type PrintItem,
  type PrintTicket,
} from '#libs/contracts';
import type { Environment } from '#libs/runtime';
import { eventually } from '#test/eventually';
import { freePort } from '#test/ports';
import { type RunningService, TestBed } from '#test/service';
import { tempDir } from '#test/temp';
import { document } from '../src/index.js';

type Item =
  [documentId: string, copies: number] | (Omit<Fields<PrintItem>, 'copies'> & { copies?: number });
type Ticket = Partial<Fields<PrintTicket>>;

export interface Form {
  url: string;
  fields: Record<string, string>;
}

/** The document service on a test bed, and the folder that all its replicas share. */
export class Shop {
  readonly filesDir = tempDir('files');
  readonly scratchDir = tempDir('scratch');
  bed!: TestBed;
  private replicas: RunningService[] = [];

  async open() {
    this.bed = await TestBed.create();
  }

  async environment(overrides: Environment = {}) {
    const PORT = String(await freePort());
    const own = {
      FILES_DIR: this.filesDir,
      SCRATCH_DIR: this.scratchDir,
      PORT,
      PUBLIC_URL: `http://127.0.0.1:${PORT}/`,
    };
    return { ...(await this.bed.environmentOf(document)), ...own, ...overrides };
  }

  async start(overrides: Environment = {}) {
    const replica = await this.bed.start(document, await this.environment(overrides));
    this.replicas.push(replica);
    return replica;
  }

  async stop() {
    await Promise.all(this.replicas.splice(0).map((replica) => replica.stop()));
  }

  customer(appId = 'wx-test', openId: string = randomUUID()) {
    return new Customer(this.bed, { appId, openId });
  }

  /** Those under the folder, at any depth. */
  files(folder: string) {
    const entries = readdirSync(join(this.filesDir, folder), {
      recursive: true,
      withFileTypes: true,
    });
    return entries.filter((entry) => entry.isFile()).map(({ name }) => name);
  }

  /** Of every file in the store. */
  keys() {
    const paths = readdirSync(this.filesDir, { recursive: true, encoding: 'utf8' });
    return paths.filter((path) =>
      statSync(join(this.filesDir, path), { throwIfNoEntry: false })?.isFile(),
    );
  }

  /** Changes when a file is written again. */
  inodeOf(key: string) {
    return statSync(join(this.filesDir, key)).ino;
  }

  stored(key: string) {
    return readFileSync(join(this.filesDir, key));
  }
}

export class Customer {
  constructor(
    private readonly bed: TestBed,
    readonly identity: { appId: string; openId: string },
    private readonly ticket: Ticket = {},
  ) {}

  /** The same customer, printing with other options than A4, black and white and one side. */
  choosing(ticket: Ticket) {
    return new Customer(this.bed, this.identity, ticket);
  }

  tryStart(sizeBytes: number, name = 'file.pdf') {
    const request = { customer: this.identity, name, sizeBytes: BigInt(sizeBytes) };
    return this.bed.bus.call(Documents.startUpload, request);
  }

  start(sizeBytes: number, name = 'file.pdf') {
    const request = { customer: this.identity, name, sizeBytes: BigInt(sizeBytes) };
    return this.bed.bus.demand(Documents.startUpload, request);
  }

  complete(id: string) {
    return this.bed.bus.call(Documents.completeUpload, { customer: this.identity, id });
  }

  get(id: string) {
    return this.bed.bus.call(Documents.getDocument, { customer: this.identity, id });
  }

  /** Uploads and completes, without waiting for the conversion. */
  async submit(bytes: Uint8Array, name?: string) {
    const upload = await this.start(bytes.length, name);
    expect((await post(upload, bytes)).status).toBe(204);
    expect(await this.complete(upload.id)).toHaveProperty('document');
    return upload.id;
  }

  outcome(id: string) {
    return eventually(
      async () => {
        const request = { customer: this.identity, id };
        const view = (await this.bed.bus.demand(Documents.getDocument, request)).document!;
        expect([DocumentStatus.READY, DocumentStatus.REFUSED]).toContain(view.status);
        return view;
      },
      { timeoutMs: 50_000 },
    );
  }

  async add(bytes: Uint8Array, name?: string) {
    return this.outcome(await this.submit(bytes, name));
  }

  tryCompose(...items: Item[]) {
    return this.bed.bus.call(Documents.composePrintFile, this.order(items), { timeoutMs: 50_000 });
  }

  /** Composes a print file and downloads it. */
  async print(...items: Item[]) {
    const { bus } = this.bed;
    const order = this.order(items);
    const file = await bus.demand(Documents.composePrintFile, order, { timeoutMs: 50_000 });
    return this.download(file);
  }

  async download<File extends { fileId: string }>(file: File) {
    const { url } = await this.bed.bus.demand(Documents.signDownload, { fileId: file.fileId });
    const response = await fetch(url);
    expect(response.status).toBe(200);
    return { ...file, url, bytes: Buffer.from(await response.arrayBuffer()) };
  }

  private order(items: Item[]) {
    return {
      customer: this.identity,
      items: items.map((item) =>
        Array.isArray(item) ? { documentId: item[0], copies: item[1] } : { copies: 1, ...item },
      ),
      ticket: { paper: 'A4', colour: false, duplex: false, ...this.ticket },
    };
  }
}

export function formOf(...parts: [name: string, value: string | Uint8Array][]) {
  const form = new FormData();
  for (const [name, value] of parts) {
    if (typeof value === 'string') form.append(name, value);
    else form.append(name, new Blob([value]), '../../name from the phone.pdf');
  }
  return form;
}

export function post({ url, fields }: Form, bytes: Uint8Array, headers = {}) {
  const body = formOf(...Object.entries(fields), ['file', bytes]);
  return fetch(url, { method: 'POST', headers, body });
}

export async function expectProblem(response: Response, status: number, code: string, cause = /./) {
  expect(await response.json()).toMatchObject({
    status,
    code,
    detail: expect.stringMatching(cause),
  });
  expect(response.status).toBe(status);
  expect(response.headers.get('content-type')).toContain('application/problem+json');
}

import { randomUUID } from 'node:crypto';
import { Controller } from '@nestjs/common';
import {
  type Answer,
  type ComposePrintFileRequest,
  type ComposePrintFileResponse,
  type Customer,
  DEFAULT_TICKET,
  Documents,
  present,
  Refusal,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { sha256Hex } from '#libs/runtime';
import { hasAllowanceLeft } from '../allowance.queries.js';
import { DocumentSettings } from '../config.js';
import { findSource, type StoredSource } from '../documents/find-source.js';
import { isPaper, type Paper } from '../layout/geometry.rules.js';
import { checkItems, documentIdsOf, runsOf } from '../layout/item.rules.js';
import type { Run } from '../layout/run.rules.js';
import { countSides, type Plan, planOf, sheetsIn } from '../layout/sheet.rules.js';
import { PdfDesk, type Place } from '../pdf/pdf-desk.js';
import { type Draft, FreezePrintFile, TOO_SLOW } from './freeze-print-file.js';
import { PrintFile } from './print-file.entity.js';
import { findFrozen } from './print-file.queries.js';
import { checkSides, checkSize } from './print-file.rules.js';

interface Print {
  readonly customer: Customer;
  readonly sources: readonly StoredSource[];
  readonly runs: readonly Run[];
  readonly paper: Paper;
  readonly colour: boolean;
  readonly plan: Plan;
}

@Controller()
export class ComposePrintFile {
  constructor(
    private readonly database: Database,
    private readonly desk: PdfDesk,
    private readonly freeze: FreezePrintFile,
    private readonly settings: DocumentSettings,
  ) {}

  @OnCall(Documents.composePrintFile)
  async handle(request: ComposePrintFileRequest): Promise<Answer<ComposePrintFileResponse>> {
    const print = checkItems(request.items) ?? (await this.layOut(request));
    if (print instanceof Refusal) return print;

    const patience = { timeLimitMs: this.settings.composeTimeLimitMs, tooSlow: TOO_SLOW };
    const file = await this.desk.serve(print.customer.openId, patience, (place) =>
      this.findOrMake(print, place),
    );
    if (file instanceof Refusal) return file;

    const { impressions, blankPages, colourSides } = print.plan;
    const sheets = sheetsIn(print.plan);
    return { fileId: file.id, sha256: file.sha256, impressions, blankPages, colourSides, sheets };
  }

  private async layOut(request: ComposePrintFileRequest): Promise<Print | Refusal> {
    const customer = present(request.customer);
    const { paper, colour, duplex } = request.ticket ?? DEFAULT_TICKET;
    if (!isPaper(paper)) return Refusal.invalid('invalid_paper', 'The paper must be A4 or A3.');

    const sources: StoredSource[] = [];
    for (const id of documentIdsOf(request.items)) {
      const source = await findSource(this.database, customer, id);
      if (source instanceof Refusal) return source;
      sources.push(source);
    }
    const sourceOf = (id: string): StoredSource => present(sources.find((one) => one.id === id));
    const runs = runsOf(request.items, sourceOf, duplex);
    if (runs instanceof Refusal) return runs;

    // All of each document has to be fetched, however few of its pages are printed.
    const sizeBytes = sources.reduce((sum, { pdfBytes }) => sum + pdfBytes, 0);
    const refusal =
      checkSides(countSides(runs), this.settings) ?? checkSize(sizeBytes, this.settings);
    return (
      refusal ?? { customer, sources, runs, paper, colour, plan: planOf(runs, { colour, duplex }) }
    );
  }

  /** It runs in the customer's turn, so a double tap finds the first tap's file. */
  private async findOrMake(
    print: Print,
    place: Place,
  ): Promise<{ id: string; sha256: string } | Refusal> {
    const { customer, runs, paper, colour, plan } = print;
    const { appId, openId } = customer;
    const recipe = sha256Hex(JSON.stringify([runs, paper, colour, plan.duplex]));
    const equal = await findFrozen(this.database, { appId, openId, recipe });
    if (equal) return equal;

    const draft = await this.addDraft(print, recipe);
    if (draft instanceof Refusal) return draft;

    const paths: Record<string, string> = {};
    for (const { id, pdfKey } of print.sources) paths[id] = await place.fetch(pdfKey);
    const outputPath = place.newPath();
    const task = { paths, runs, blankPages: plan.blankPages, paper, colour, outputPath };
    return this.freeze.run(
      draft,
      outputPath,
      await place.pool.run('compose', task, place.deadline),
    );
  }

  private addDraft({ customer, sources, plan }: Print, recipe: string): Promise<Draft | Refusal> {
    const { maxPrintFilesPerDay } = this.settings;
    return this.database.transaction(async (tx) => {
      if (!(await hasAllowanceLeft(tx, 'print_file', customer, maxPrintFilesPerDay))) {
        return Refusal.tooMany(
          'too_many_print_files',
          `The limit is ${maxPrintFilesPerDay} different prints in 24 hours. Try again later.`,
        );
      }
      const { appId, openId } = customer;
      const { duplex, impressions, blankPages } = plan;
      const draft = { id: randomUUID(), cutFrom: null, duplex, impressions, blankPages };
      const documentIds = sources.map(({ id }) => id);
      await tx.manager.insert(PrintFile, { ...draft, appId, openId, recipe, documentIds });
      return draft;
    });
  }
}

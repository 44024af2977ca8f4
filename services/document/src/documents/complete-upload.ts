import { Controller } from '@nestjs/common';
import {
  type Answer,
  type CompleteUploadRequest,
  type CompleteUploadResponse,
  Documents,
  present,
  Refusal,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { FolderStore } from '../files/folder-store.js';
import { ConvertDocuments } from './convert-documents.js';
import { viewOf } from './document-view.js';
import { findOwnDocument, markConverting } from './document.queries.js';

@Controller()
export class CompleteUpload {
  constructor(
    private readonly database: Database,
    private readonly store: FolderStore,
    private readonly converter: ConvertDocuments,
  ) {}

  @OnCall(Documents.completeUpload)
  async handle({ customer, id }: CompleteUploadRequest): Promise<Answer<CompleteUploadResponse>> {
    const document = await findOwnDocument(this.database, present(customer), id);
    if (document instanceof Refusal) return document;
    if (document.status !== 'uploading') return { document: viewOf(document) };

    // The upload URL works until it expires, so only a private copy is safe to price.
    if (!(await this.store.freeze(`uploads/${id}`, `originals/${id}`))) {
      return Refusal.conflict(
        'nothing_uploaded',
        'The file has not arrived. Post it to the upload URL, then complete the upload.',
      );
    }
    await markConverting(this.database, id);
    this.converter.wake();

    const completed = await findOwnDocument(this.database, present(customer), id);
    if (!(completed instanceof Refusal)) return { document: viewOf(completed) };
    // It was swept as abandoned at this very moment.
    await this.store.remove(`originals/${id}`);
    return completed;
  }
}

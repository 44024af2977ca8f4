import { randomUUID } from 'node:crypto';
import { Controller } from '@nestjs/common';
import {
  type Answer,
  Documents,
  present,
  Refusal,
  type StartUploadRequest,
  type StartUploadResponse,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { hasAllowanceLeft } from '../allowance.queries.js';
import { DocumentSettings } from '../config.js';
import { FileStore } from '../files/file-store.js';
import { uploadKey } from '../files/keys.js';
import { Document } from './document.entity.js';
import { checkUpload } from './upload.rules.js';

@Controller()
export class StartUpload {
  constructor(
    private readonly database: Database,
    private readonly store: FileStore,
    private readonly settings: DocumentSettings,
  ) {}

  @OnCall(Documents.startUpload)
  async handle(request: StartUploadRequest): Promise<Answer<StartUploadResponse>> {
    const { name, sizeBytes } = request;
    const { maxDocumentBytes, maxDocumentsPerDay } = this.settings;
    const customer = present(request.customer);
    const refusal = checkUpload(name, sizeBytes, maxDocumentBytes);
    if (refusal) return refusal;

    const id = randomUUID();
    const upload = await this.store.signUpload(uploadKey(id), Number(sizeBytes));
    return this.database.transaction(async (tx) => {
      if (!(await hasAllowanceLeft(tx, 'document', customer, maxDocumentsPerDay))) {
        return Refusal.tooMany(
          'too_many_documents',
          `The limit is ${maxDocumentsPerDay} uploads in 24 hours. Try again later.`,
        );
      }
      const expiresAt = new Date(Date.now() + this.settings.fileRetentionMs);
      const { appId, openId } = customer;
      await tx.manager.insert(Document, {
        id,
        appId,
        openId,
        name,
        status: 'uploading',
        uploadBytes: Number(sizeBytes),
        expiresAt,
      });
      return { id, ...upload };
    });
  }
}

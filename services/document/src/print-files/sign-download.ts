import { Controller } from '@nestjs/common';
import {
  type Answer,
  Documents,
  type SignDownloadRequest,
  type SignDownloadResponse,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { FileStore } from '../files/file-store.js';
import { printFileKey } from '../files/keys.js';
import { findFrozen } from './print-file.queries.js';
import { FILE_NOT_FOUND } from './print-file.rules.js';

@Controller()
export class SignDownload {
  constructor(
    private readonly database: Database,
    private readonly store: FileStore,
  ) {}

  @OnCall(Documents.signDownload)
  async handle({ fileId: id }: SignDownloadRequest): Promise<Answer<SignDownloadResponse>> {
    const file = await findFrozen(this.database, { id });
    return file ? { url: await this.store.signDownload(printFileKey(file)) } : FILE_NOT_FOUND;
  }
}

import { Controller } from '@nestjs/common';
import {
  type Answer,
  Documents,
  type SignDownloadRequest,
  type SignDownloadResponse,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { UrlSigner } from '../files/url-signer.js';
import { findPrintFile } from './print-file.queries.js';
import { FILE_NOT_FOUND } from './print-file.rules.js';

@Controller()
export class SignDownload {
  constructor(
    private readonly database: Database,
    private readonly signer: UrlSigner,
  ) {}

  @OnCall(Documents.signDownload)
  async handle({ fileId: id }: SignDownloadRequest): Promise<Answer<SignDownloadResponse>> {
    if (!(await findPrintFile(this.database, id))) return FILE_NOT_FOUND;
    return { url: this.signer.signDownload(`print-files/${id}`) };
  }
}

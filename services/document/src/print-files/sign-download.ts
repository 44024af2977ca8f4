import { Controller } from '@nestjs/common';
import { IsNull, Not } from 'typeorm';
import {
  type Answer,
  Documents,
  Refusal,
  type SignDownloadRequest,
  type SignDownloadResponse,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { UrlSigner } from '../files/url-signer.js';
import { isId } from '../text.rules.js';
import { PrintFile } from './print-file.entity.js';

@Controller()
export class SignDownload {
  constructor(
    private readonly database: Database,
    private readonly signer: UrlSigner,
  ) {}

  @OnCall(Documents.signDownload)
  async handle({ fileId: id }: SignDownloadRequest): Promise<Answer<SignDownloadResponse>> {
    const { manager } = this.database;
    const stored = isId(id) && (await manager.existsBy(PrintFile, { id, sha256: Not(IsNull()) }));
    if (!stored) return Refusal.notFound('file_not_found', 'There is no such print file.');
    return { url: this.signer.signDownload(`print-files/${id}`) };
  }
}

import { Controller } from '@nestjs/common';
import {
  type Answer,
  Documents,
  type GetDocumentRequest,
  type GetDocumentResponse,
  present,
  Refusal,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { viewOf } from './document-view.js';
import { findOwnDocument } from './document.queries.js';

@Controller()
export class GetDocument {
  constructor(private readonly database: Database) {}

  @OnCall(Documents.getDocument)
  async handle({ customer, id }: GetDocumentRequest): Promise<Answer<GetDocumentResponse>> {
    const document = await findOwnDocument(this.database, present(customer), id);
    return document instanceof Refusal ? document : { document: viewOf(document) };
  }
}

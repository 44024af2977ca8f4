import { writeFile } from 'node:fs/promises';
import multipart from '@fastify/multipart';
import { Controller, HttpCode, type OnModuleInit, Post, Req, UseGuards } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { ThrottlerGuard } from '@nestjs/throttler';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Problem, unwrap } from '#libs/http';
import { FolderStore } from './folder-store.js';
import { UploadForm } from './upload-form.js';
import { FILES_ROUTE, UrlSigner } from './url-signer.js';

@Controller(FILES_ROUTE)
@UseGuards(ThrottlerGuard)
export class ReceiveUpload implements OnModuleInit {
  constructor(
    private readonly store: FolderStore,
    private readonly signer: UrlSigner,
    private readonly http: HttpAdapterHost,
  ) {}

  onModuleInit(): void {
    const fastify = this.http.httpAdapter.getInstance<FastifyInstance>();
    // The signature is the only authority and no cookie counts, so any web page may call.
    this.http.httpAdapter.enableCors({ origin: '*', methods: ['GET', 'POST'], maxAge: 7_200 });
    fastify.register(multipart);
    fastify.addHook('onRequest', (request) => Promise.resolve(request).then(demandForm));
  }

  @Post()
  @HttpCode(204)
  async handle(@Req() request: FastifyRequest): Promise<void> {
    try {
      const form = await UploadForm.open(request);
      const { key, maxBytes } = unwrap(this.signer.verifyUpload(form.fields));
      await this.store.withTemporaryFile(async (path) => {
        await writeFile(path, form.content(maxBytes));
        await this.store.keep(path, key);
      });
    } finally {
      // Many clients read no answer until they have sent everything, so the rest is discarded.
      request.raw.unpipe().resume();
    }
  }
}

/** Before the body is parsed, where the answer would be advice to send JSON. */
function demandForm({ routeOptions, headers }: FastifyRequest): void {
  if (routeOptions.url !== FILES_ROUTE) return;
  if (/^multipart\/form-data\s*(;|$)/i.test(headers['content-type'] ?? '')) return;
  const detail = 'An upload must be multipart/form-data: the fields, then "file".';
  throw new Problem(415, 'unsupported_media_type', detail);
}

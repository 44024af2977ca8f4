import { Controller, Get, Header, Param, Query, StreamableFile, UseGuards } from '@nestjs/common';
import { ThrottlerGuard } from '@nestjs/throttler';
import { Problem, unwrap } from '#libs/http';
import { FolderStore } from './folder-store.js';
import { mediaTypeOf } from './keys.js';
import { type Claims, FILES_ROUTE, UrlSigner } from './url-signer.js';

@Controller(FILES_ROUTE)
@UseGuards(ThrottlerGuard)
export class ServeDownload {
  constructor(
    private readonly store: FolderStore,
    private readonly signer: UrlSigner,
  ) {}

  @Get(':folder/:id/:name')
  @Header('cache-control', 'private, no-store')
  @Header('x-content-type-options', 'nosniff')
  async handle(
    @Param('folder') folder: string,
    @Param('id') id: string,
    @Param('name') name: string,
    @Query() query: Claims,
  ): Promise<StreamableFile> {
    const key = unwrap(this.signer.verifyDownload({ ...query, key: `${folder}/${id}/${name}` }));
    const file = await this.store.read(key);
    if (!file) throw new Problem(404, 'file_not_found', 'The file is no longer stored.');
    return new StreamableFile(file.content, { type: mediaTypeOf(key), length: file.sizeBytes });
  }
}

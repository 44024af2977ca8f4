import type { FastifyInstance, FastifyRequest } from 'fastify';
import { toString as drawQrCode } from 'qrcode';
import * as z from 'zod';
import type { Bus } from '#libs/messaging';
import { askedLanguage } from './language.js';
import { listMachines } from './machines.js';
import { siteOf } from './own-site.js';

const StickerPath = z.object({ code: z.string().regex(/^[\w-]{1,64}$/, 'is not a code') });

/** Does for a sticker what WeChat's scanner does. Whether its code is good is the app's to find. */
export function addStickerRoutes(app: FastifyInstance, bus: Bus): void {
  app.get('/m/:code', (request, reply) => {
    const link = linkOf(request, codeIn(request));
    return reply.redirect(machinePage(request, `q=${encodeURIComponent(link)}`));
  });

  // A redirect loads the app afresh, as a scan does, where a link would change only its hash.
  app.get('/demo/scenes/:code', (request, reply) =>
    reply.redirect(machinePage(request, `scene=${codeIn(request)}`)),
  );

  app.get('/demo/stickers/:code', async (request, reply) => {
    const svg = await drawQrCode(linkOf(request, codeIn(request)), { type: 'svg', margin: 2 });
    return reply.type('image/svg+xml').header('cache-control', 'max-age=86400').send(svg);
  });

  app.get('/demo/machines', async (request) => ({
    machines: (await listMachines(bus)).map(({ code, name, storeName, kind }) => ({
      code,
      name,
      storeName,
      kind,
      link: linkOf(request, code),
    })),
  }));
}

function codeIn({ params }: FastifyRequest): string {
  return StickerPath.parse(params).code;
}

function linkOf(request: FastifyRequest, code: string): string {
  return `${siteOf(request)}/m/${code}`;
}

function machinePage(request: FastifyRequest, query: string): string {
  const language = askedLanguage(request);
  return `/app/${language ? `?lang=${language}` : ''}#/pages/machine/index?${query}`;
}

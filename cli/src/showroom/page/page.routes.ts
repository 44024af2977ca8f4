import type { SafeHtml } from '@remix-run/html-template';
import type { FastifyInstance, FastifyReply } from 'fastify';
import type { Bus } from '#libs/messaging';
import type { Platform } from '../../stack/stack.js';
import type { Devices } from '../devices/devices.js';
import { languageOf } from '../language.js';
import { surveyFloor } from './floor.js';
import { floorView } from './floor.view.js';
import { pageView } from './page.view.js';
import { WORDS } from './words.js';

interface Surroundings {
  readonly bus: Bus;
  readonly devices: Devices;
  readonly platform: Platform;
  readonly sandboxed: boolean;
}

export function addPageRoutes(
  app: FastifyInstance,
  { bus, devices, platform, sandboxed }: Surroundings,
): void {
  app.get('/', async (request, reply) => {
    const setting = { words: WORDS[languageOf(request)], sandboxed };
    // The page asks again by itself, and says so if the platform stays silent.
    const exhibits = await surveyFloor(bus, devices).catch(() => []);
    return send(reply, pageView(floorView(exhibits, setting), platform, setting));
  });

  app.get('/demo/floor', async (request, reply) => {
    const setting = { words: WORDS[languageOf(request)], sandboxed };
    return send(reply, floorView(await surveyFloor(bus, devices), setting));
  });

  app.get('/demo/sample.pdf', async (_request, reply) => {
    // Its library is large, and a start should not wait for it.
    const { makeSamplePdf } = await import('./sample-pdf.js');
    return reply.type('application/pdf').send(await makeSamplePdf());
  });
}

function send(reply: FastifyReply, view: SafeHtml): FastifyReply {
  return reply
    .type('text/html; charset=utf-8')
    .headers({ 'cache-control': 'no-store', 'content-security-policy': "default-src 'self'" })
    .send(String(view));
}

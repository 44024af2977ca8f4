import { createReadStream } from 'node:fs';
import type { FastifyInstance } from 'fastify';
import * as z from 'zod';
import { Problem } from '../problem.js';
import { DemoPrinter } from './demo-printer.js';
import { Action } from './device.js';
import type { Device, Devices } from './devices.js';
import type { OutputTray } from './output-tray.js';

const DevicePath = z.object({ deviceId: z.string() });
const JobPath = z.object({ file: z.string() });
const SidePath = JobPath.extend({ side: z.coerce.number().int().min(1) });

const NOT_PRINTED = new Problem(404, 'printout_not_found', 'This is not among the latest pages.');

export function addDeviceRoutes(app: FastifyInstance, devices: Devices): void {
  const deviceAt = (params: unknown): Device => {
    const device = devices.get(DevicePath.parse(params).deviceId);
    if (device) return device;
    throw new Problem(404, 'device_not_found', 'No simulated device has this id.');
  };
  const trayAt = (params: unknown): OutputTray => {
    const device = deviceAt(params);
    if (device instanceof DemoPrinter) return device.tray;
    throw NOT_PRINTED;
  };

  app.post('/demo/devices/:deviceId', async ({ params, body }, reply) => {
    await deviceAt(params).act(z.object({ action: Action }).parse(body).action);
    return reply.status(204).header('hx-trigger', 'acted').send();
  });

  app.get('/demo/devices/:deviceId/jobs/:file', async ({ params }, reply) => {
    const printout = await trayAt(params).find(JobPath.parse(params).file);
    if (!printout) throw NOT_PRINTED;
    return reply.type('application/pdf').send(createReadStream(printout.path));
  });

  app.get('/demo/devices/:deviceId/jobs/:file/:side', async ({ params }, reply) => {
    const { file, side } = SidePath.parse(params);
    const png = await trayAt(params).draw(file, side);
    if (!png) throw NOT_PRINTED;
    return reply.type('image/png').header('cache-control', 'private, max-age=86400').send(png);
  });
}

import { join } from 'node:path';
import type { FastifyInstance } from 'fastify';
import * as z from 'zod';
import { isLoopback } from '../loopback.js';
import { SandboxProblem } from '../problem.js';
import { RecordStore } from '../record-store.js';
import { BoardControls } from './board-memory.js';
import type { BoardLogin } from './modem.js';
import { SimulatedBoard } from './simulated-board.js';

const BoardPath = z.object({ imei: z.string().regex(/^\d{15}$/, 'must be 15 digits') });

const LoginBody = z.strictObject({
  // The MQTT client would read credentials and options from anything after the port.
  mqttUrl: z.string().regex(/^mqtts?:\/\/[^/?#@\s]+\/?$/, 'must look like mqtt://127.0.0.1:1883'),
  secret: z.string().min(1).max(256),
});

const ControlsBody = BoardControls.partial();

/** Serves the routes under `/sandbox/boards`, and runs the boards attached through them. */
export function addBoardRoutes(app: FastifyInstance, dir: string): void {
  const logins = new RecordStore<BoardLogin>(dir, ({ imei }) => imei);
  const boards = new Map<string, SimulatedBoard>();

  const attach = (login: BoardLogin): void => {
    boards.get(login.imei)?.stop();
    boards.set(login.imei, new SimulatedBoard({ ...login, dir: join(dir, login.imei) }));
  };
  const boardAt = (params: unknown): SimulatedBoard => {
    const board = boards.get(BoardPath.parse(params).imei);
    if (board) return board;
    throw new SandboxProblem(404, 'board_not_found', 'No board with this IMEI is attached');
  };

  app.addHook('onClose', () => {
    for (const board of boards.values()) board.stop();
  });
  logins.all().forEach(attach);

  app.put('/sandbox/boards/:imei', ({ params, body }) => {
    const login = { ...BoardPath.parse(params), ...LoginBody.parse(body) };
    if (!isLoopback(login.mqttUrl)) {
      throw new SandboxProblem(400, 'not_loopback', 'mqttUrl: must be a valid loopback address');
    }
    // Attaching reboots the board, which would cut short a payout.
    const current = logins.get(login.imei);
    if (current?.mqttUrl !== login.mqttUrl || current.secret !== login.secret) {
      attach(logins.put(login));
    }
    return boardAt(params).view();
  });

  app.get('/sandbox/boards/:imei', ({ params }) => boardAt(params).view());

  app.patch('/sandbox/boards/:imei', ({ params, body }) => {
    const board = boardAt(params);
    board.adjust(ControlsBody.parse(body));
    return board.view();
  });

  app.delete('/sandbox/boards/:imei/journal', ({ params }) => {
    const board = boardAt(params);
    board.wipeJournal();
    return board.view();
  });
}

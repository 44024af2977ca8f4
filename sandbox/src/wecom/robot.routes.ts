import type { FastifyInstance } from 'fastify';
import * as z from 'zod';
import { SandboxProblem } from '../problem.js';
import { RecordStore } from '../record-store.js';

const MAX_TEXT_BYTES = 2_048;
const MESSAGES_PER_MINUTE = 20;
const MESSAGES_KEPT = 200;

const RobotKey = z.object({ key: z.string().min(1).max(128) });
const Controls = z.strictObject({ failWith: z.int().nullable().default(null) });
const Typed = z.object({ msgtype: z.literal('text') });
const Text = z.object({ text: z.object({ content: z.string().min(1) }) });

export interface RobotView {
  key: string;
  /** An `errcode` with which to answer every message. */
  failWith: number | null;
  /** The latest that it took, oldest first. */
  messages: { at: string; content: string }[];
  /** How many it has turned away, by `errcode`. */
  refused: Record<string, number>;
}

interface Answer {
  errcode: number;
  errmsg: string;
}

/** WeCom's group robots, for text messages, and the routes under `/sandbox/robots`. */
export function addRobotRoutes(app: FastifyInstance, dir: string): void {
  const robots = new RecordStore<RobotView>(dir, ({ key }) => key);
  const robotAt = (params: unknown): RobotView => {
    const robot = robots.get(RobotKey.parse(params).key);
    if (robot) return robot;
    throw new SandboxProblem(404, 'robot_not_found', 'No robot has this key');
  };

  app.post('/cgi-bin/webhook/send', ({ query, body }): Answer => {
    const robot = robots.get(RobotKey.safeParse(query).data?.key ?? '');
    if (!robot) return { errcode: 93000, errmsg: 'invalid webhook url' };

    const content = judge(robot, body);
    if (typeof content !== 'string') {
      const count = (robot.refused[content.errcode] ?? 0) + 1;
      robots.put({ ...robot, refused: { ...robot.refused, [content.errcode]: count } });
      return content;
    }
    const message = { at: new Date(Date.now()).toISOString(), content };
    robots.put({ ...robot, messages: [...robot.messages, message].slice(-MESSAGES_KEPT) });
    return { errcode: 0, errmsg: 'ok' };
  });

  app.put('/sandbox/robots/:key', ({ params, body }) => {
    const { key } = RobotKey.parse(params);
    const controls = Controls.parse(body ?? {});
    return robots.put({ key, messages: [], refused: {}, ...robots.get(key), ...controls });
  });

  app.get('/sandbox/robots/:key', ({ params }) => robotAt(params));
}

/** Returns the text if the robot takes it. The minute is a real one, whatever the speed-up. */
function judge({ failWith, messages }: RobotView, body: unknown): string | Answer {
  if (failWith !== null) return { errcode: failWith, errmsg: 'the sandbox was told to fail' };
  if (!Typed.safeParse(body).success) return { errcode: 40008, errmsg: 'invalid message type' };
  const content = Text.safeParse(body).data?.text.content;
  if (content === undefined) return { errcode: 44004, errmsg: 'empty content' };
  if (Buffer.byteLength(content) > MAX_TEXT_BYTES) {
    return { errcode: 40058, errmsg: `text.content exceed max length ${MAX_TEXT_BYTES}` };
  }
  const recent = messages.filter(({ at }) => Date.now() - Date.parse(at) < 60_000);
  if (recent.length < MESSAGES_PER_MINUTE) return content;
  return { errcode: 45009, errmsg: 'api freq out of limit' };
}

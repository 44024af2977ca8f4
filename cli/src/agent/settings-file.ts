import 'reflect-metadata';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { instanceToPlain } from 'class-transformer';
import * as z from 'zod';
import { messageOf } from '#libs/runtime';
import { EdgeAgentSettings } from '../../../services/edge-agent/src/config.js';
import { writePrivateFile } from '../servers/private-files.js';
import { settingsFileOf } from './agent-files.js';

const BACKSLASHES = 'Write each \\ in a path as \\\\.';

/** Every setting but the folder, in which the file itself lies. */
export const SETTING_NAMES = Object.keys(
  instanceToPlain(new EdgeAgentSettings(), { strategy: 'excludeAll' }),
).filter((name) => name !== 'AGENT_DIR');

// "C:\tools" is valid JSON, and holds a tab.
const TEXT = z
  .string('must be text in double quotes')
  .regex(/^\P{Cc}*$/u, `holds a control character. ${BACKSLASHES}`);

const FILE = z
  .object(
    { PRINTERS: z.record(z.string(), TEXT, 'must be like {"NAME": "ADDRESS"}').default({}) },
    'must be a JSON object',
  )
  .catchall(z.union([z.number(), TEXT], 'must be a number, or text in double quotes'));

/** `agent.json`: the agent's settings, under the names that they have in the environment. */
export interface SettingsFile {
  readonly printers: Readonly<Record<string, string>>;
  readonly others: Readonly<Record<string, string | number>>;
}

/** Empty if there is no such file yet. */
export async function readSettingsFile(dir: string): Promise<SettingsFile> {
  const file = settingsFileOf(dir);
  if (!existsSync(file)) return { printers: {}, others: {} };

  const parsed = FILE.safeParse(parseJson(file, await readFile(file)));
  if (!parsed.success) {
    const faults = parsed.error.issues.map(
      ({ path, message }) => `${path.join('.') || 'it'} ${message}`,
    );
    throw new Error(`${file}: ${faults.join('; ')}`);
  }
  const { PRINTERS: printers, ...others } = parsed.data;
  const stranger = Object.keys(others).find((name) => !SETTING_NAMES.includes(name));
  if (stranger === undefined) return { printers, others };
  throw new Error(`${file}: ${JSON.stringify(stranger)} is not a setting that it can hold`);
}

export function writeSettingsFile(dir: string, { printers, others }: SettingsFile): Promise<void> {
  const json = JSON.stringify({ ...others, PRINTERS: printers }, undefined, 2);
  return writePrivateFile(settingsFileOf(dir), `${json}\n`);
}

function parseJson(file: string, bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (cause) {
    const fault =
      cause instanceof SyntaxError
        ? `is not valid JSON (${messageOf(cause)}). Check its commas and quotes. ${BACKSLASHES}`
        : 'is not in UTF-8. Save it again with that encoding.';
    throw new Error(`${file} ${fault}`, { cause });
  }
}

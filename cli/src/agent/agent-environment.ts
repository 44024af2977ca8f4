import { resolve } from 'node:path';
import { type Environment, InvalidSettings, loadSettings } from '#libs/runtime';
import { EdgeAgentSettings } from '../../../services/edge-agent/src/config.js';
import { LOOPBACK, reservePort } from '../processes/ports.js';
import { findCopies } from '../system/programs.js';
import { credsFileOf, settingsFileOf } from './agent-files.js';
import { SETTING_NAMES, type SettingsFile } from './settings-file.js';

export interface Configured {
  readonly environment: Environment;
  readonly settings: EdgeAgentSettings;
}

/** The file over the defaults, and the shell over both. An error says which of them is at fault. */
export async function configureAgent(
  dir: string,
  file: SettingsFile,
  shell: Environment,
): Promise<Configured> {
  const own: Environment = {
    AGENT_DIR: dir,
    AGENT_CREDS_FILE: credsFileOf(dir),
    NATS_URL: `nats://${LOOPBACK}:${await reservePort()}`,
    // Debian puts it in a folder that is not on an ordinary user's PATH.
    NATS_SERVER_PATH: findCopies('nats-server')[0],
    ...Object.fromEntries(
      Object.entries(file.others).map(([name, value]) => [name, valueOf(dir, name, String(value))]),
    ),
    PRINTERS: JSON.stringify(file.printers),
  };
  const environment = { ...own, ...settingsIn(shell) };

  const settings = load(environment);
  if (!(settings instanceof InvalidSettings)) return { environment, settings };
  const source = load(own) instanceof InvalidSettings ? settingsFileOf(dir) : 'In the environment';
  throw new Error(`${source}: ${settings.message}`);
}

/** An empty variable counts as not set. */
export function settingsIn(shell: Environment): Record<string, string> {
  const given = SETTING_NAMES.map((name): [string, string] => [name, shell[name] ?? '']);
  return Object.fromEntries(given.filter(([, value]) => value));
}

/** A path in the file is meant from the folder. A program's bare name is looked up on PATH. */
function valueOf(dir: string, name: string, value: string): string {
  const isPath = name.endsWith('_FILE') ? value : name.endsWith('_PATH') && /[/\\]/.test(value);
  return isPath ? resolve(dir, value) : value;
}

function load(environment: Environment): EdgeAgentSettings | InvalidSettings {
  try {
    return loadSettings(EdgeAgentSettings, environment);
  } catch (error) {
    if (error instanceof InvalidSettings) return error;
    throw error;
  }
}

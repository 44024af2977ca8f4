import { existsSync } from 'node:fs';
import { join } from 'node:path';

export const HUB_CA_NAME = 'hub-ca.pem';

export const settingsFileOf = (dir: string): string => join(dir, 'agent.json');
export const credsFileOf = (dir: string): string => join(dir, 'agent.creds');
/** Holds the secret from before the code is spent until the credentials do. */
export const seedFileOf = (dir: string): string => join(dir, 'agent.seed');

/** The credentials are written last. */
export function isEnrolled(dir: string): boolean {
  return existsSync(credsFileOf(dir));
}

export function checkEnrolled(dir: string): void {
  if (isEnrolled(dir)) return;
  throw new Error(
    `No agent is enrolled in ${dir}. Run "scanvend agent enrol", or name its folder with --dir.`,
  );
}

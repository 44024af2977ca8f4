import { createPrivateKey } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { generateRsaKey, privatePemOf } from '../../sandbox/src/wechat/rsa-keys.js';
import { runDir } from './temp.js';

let taken = 0;

/**
 * A key takes a quarter of a second to make, so all spec files draw on one series. None is given the
 * same key twice.
 */
export async function newRsaKey() {
  const file = join(runDir(), `rsa-${++taken}.pem`);
  if (existsSync(file)) return createPrivateKey(readFileSync(file));
  const key = await generateRsaKey();
  await writeFileAtomic(file, privatePemOf(key), { fsync: false });
  return key;
}

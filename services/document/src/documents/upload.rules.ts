import { Refusal } from '#libs/contracts';
import { formatLimit } from '../limit.rules.js';

const MAX_NAME_LENGTH = 255;

export function checkUpload(
  name: string,
  sizeBytes: bigint,
  maxBytes: number,
): Refusal | undefined {
  if (!name.trim() || Array.from(name).length > MAX_NAME_LENGTH || /\p{Control}/u.test(name)) {
    return Refusal.invalid(
      'invalid_name',
      `The file's name must be 1 to ${MAX_NAME_LENGTH} characters, with no control characters.`,
    );
  }
  if (sizeBytes === 0n) return Refusal.invalid('empty_file', 'The file is empty.');
  if (sizeBytes > maxBytes) {
    return Refusal.tooLarge(
      'too_large',
      `The file is over ${formatLimit(maxBytes)}. Compress it, or split it into smaller files.`,
    );
  }
  return undefined;
}

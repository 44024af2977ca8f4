import { Aes } from 'wechatpay-axios-plugin';
import * as z from 'zod';

/** How WeChat wraps a notification's resource or a certificate. */
export const Encrypted = z.object({
  algorithm: z.literal('AEAD_AES_256_GCM'),
  ciphertext: z.string(),
  nonce: z.string(),
  associated_data: z.string().nullish(),
});

/** Undefined unless one of the keys encrypted it. */
export function decrypt(
  { ciphertext, nonce, associated_data: associated }: z.infer<typeof Encrypted>,
  apiV3Keys: readonly string[],
): string | undefined {
  for (const key of apiV3Keys) {
    try {
      return Aes.AesGcm.decrypt(ciphertext, key, nonce, associated ?? '');
    } catch {
      continue;
    }
  }
  return undefined;
}

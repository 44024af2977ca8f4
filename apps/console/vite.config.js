import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

/** `admin` sends these copies, which are a quarter of the size. */
const gzip = {
  name: 'gzip',
  writeBundle({ dir }, bundle) {
    for (const name of Object.keys(bundle).filter((one) => /\.(js|css)$/.test(one)))
      writeFileSync(join(dir, `${name}.gz`), gzipSync(readFileSync(join(dir, name))));
  },
};

export default defineConfig({
  base: '/console/',
  plugins: [react(), gzip],
  build: { reportCompressedSize: false, chunkSizeWarningLimit: 1_500 },
  server: {
    host: '127.0.0.1',
    proxy: { '/admin/v1': process.env.ADMIN_URL ?? 'http://127.0.0.1:7101' },
  },
});

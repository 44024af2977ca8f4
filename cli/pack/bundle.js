import { join } from 'node:path';
import { build } from 'esbuild';

/** Nest's other platforms and transports, which it imports on demand. None is installed. */
export const NEST_OPTIONS = [
  ...['@nestjs/platform-express', '@nestjs/websockets', '@nats-io/transport-node', '@fastify/view'],
  ...['@grpc/grpc-js', 'amqp-connection-manager', 'amqplib', 'ioredis', 'kafkajs'],
];

/** CommonJS packages use `require` and `__filename`, which an ES module lacks. */
const REQUIRE = `import { createRequire as createBundleRequire } from 'node:module';
const require = createBundleRequire(import.meta.url);`;

/** Bundles built code for Node with these esbuild options. Returns the files that went into it. */
export async function bundle(root, { prelude = '', ...options }) {
  const { metafile, warnings } = await build({
    absWorkingDir: root,
    bundle: true,
    platform: 'node',
    format: 'esm',
    target: 'node20.19',
    // Logs, Nest's errors and migrations name classes, some of which a bundle has to rename.
    keepNames: true,
    banner: { js: prelude + REQUIRE },
    define: { __filename: 'import.meta.filename' },
    metafile: true,
    ...options,
  });
  // Such as an import for its side effect, which "sideEffects" in package.json would have dropped.
  if (warnings.length > 0) throw new Error('The bundle may not run. See the warnings above.');

  return Object.values(metafile.outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .map(([file]) => join(root, file));
}

import { join } from 'node:path';
import { build } from 'esbuild';

/** Imported on demand by code that the agent shares, for features that the agent has not got. */
const NEVER_LOADED = [
  // Services with a database.
  ...['pg', 'typeorm'],
  // Nest's other platforms and transports.
  ...['@nestjs/platform-express', '@nestjs/websockets', '@nats-io/transport-node'],
  ...['@grpc/grpc-js', 'amqp-connection-manager', 'amqplib', 'ioredis', 'kafkajs', 'mqtt'],
  // Metrics and traces.
  ...['prom-client', '@opentelemetry'],
  // Pages and uploads.
  ...['@fastify/cors', '@fastify/multipart', '@fastify/static', '@fastify/view', 'file-type'],
];

const leaveOut = {
  name: 'leave-out',
  setup(bundler) {
    const filter = new RegExp(`^(${NEVER_LOADED.join('|')})(/|$)`);
    // A plain import is left to be bundled, since the agent could not start without it.
    bundler.onResolve({ filter }, ({ kind }) =>
      kind === 'dynamic-import' ? { external: true } : undefined,
    );
  },
};

/** CommonJS packages use `require` and `__filename`, which an ES module lacks. */
const REQUIRE = `import { createRequire as createBundleRequire } from 'node:module';
const require = createBundleRequire(import.meta.url);`;

/**
 * Bundles the agent with the code that it imports, at the lockfile's versions, so that a store
 * needs no registry. Returns the files that went into it.
 */
export async function bundleAgent(root, outdir) {
  const { metafile, warnings } = await build({
    absWorkingDir: root,
    entryPoints: ['dist/cli/src/agent/main.js'],
    outdir,
    // Into one file: split chunks run in another order, with decorators before reflect-metadata.
    bundle: true,
    platform: 'node',
    format: 'esm',
    target: 'node20.19',
    // Logs and Nest's errors name classes, some of which a bundle has to rename.
    keepNames: true,
    banner: { js: REQUIRE },
    define: { __filename: 'import.meta.filename' },
    plugins: [leaveOut],
    metafile: true,
  });
  // Such as an import for its side effect, which "sideEffects" in package.json would have dropped.
  if (warnings.length > 0) throw new Error('The bundle may not run. See the warnings above.');

  return Object.values(metafile.outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .map(([file]) => join(root, file));
}

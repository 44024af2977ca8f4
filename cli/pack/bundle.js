import { readFile } from 'node:fs/promises';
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

/** Node keeps quiet when a package calls `url.parse`, but cannot tell that a bundle holds packages. */
const QUIET = 'process.noDeprecation ||= true;';

/**
 * Nest's mapped types copy a class's rules, and so must get the bundle's own class-validator and
 * class-transformer. They ask through a `require` of their own making, which esbuild does not follow.
 */
const FOLLOW_MAPPED_TYPES = {
  name: 'follow-mapped-types',
  setup({ onLoad, onResolve }) {
    // Where an older class-transformer had its storage.
    onResolve({ filter: /^class-transformer\/storage$/ }, () => ({ external: true }));
    onLoad({ filter: /@nestjs.mapped-types.*\.js$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      const contents = source.replace('const require = createRequire(import.meta.url);', '');
      if (contents.includes('createRequire(')) throw new Error(`${path} hides what it requires`);
      return { contents };
    });
  },
};

/** Bundles built code for Node with these esbuild options. Returns the files that went into it. */
export async function bundle(root, { prelude = '', plugins = [], ...options }) {
  const { metafile, warnings } = await build({
    absWorkingDir: root,
    bundle: true,
    platform: 'node',
    format: 'esm',
    target: 'node20.19',
    // Logs, Nest's errors and migrations name classes, some of which a bundle has to rename.
    keepNames: true,
    banner: { js: `${prelude}${REQUIRE}\n${QUIET}` },
    define: { __filename: 'import.meta.filename' },
    plugins: [FOLLOW_MAPPED_TYPES, ...plugins],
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

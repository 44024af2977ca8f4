import { bundle, NEST_OPTIONS } from './bundle.js';

/** Imported on demand by code that the agent shares, for features that the agent has not got. */
const NEVER_LOADED = [
  // Services with a database.
  ...['pg', 'typeorm'],
  // Nest's other platforms and transports.
  ...[...NEST_OPTIONS, 'mqtt'],
  // Metrics and traces.
  ...['prom-client', '@opentelemetry'],
  // Pages and uploads.
  ...['@fastify/cors', '@fastify/multipart', '@fastify/static', 'file-type'],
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

/**
 * Bundles the agent into one file with all the code that it imports, at the lockfile's versions, so
 * that a store needs no registry. Returns the files that went into it.
 */
export function bundleAgent(root, outdir) {
  return bundle(root, { entryPoints: ['dist/cli/src/agent/main.js'], outdir, plugins: [leaveOut] });
}

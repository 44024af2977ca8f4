import * as z from 'zod';

const port = z.coerce.number().int().min(1).max(65_535);
const text = z.string().min(1);
const address = z
  .string()
  .regex(/^[\w.-]+:\d+$/, 'must be a host and a port')
  .transform((value) => new URL(`tcp://${value}`))
  .transform((url) => ({ host: url.hostname, port: Number(url.port) }));

export const SandboxSettings = z.object({
  NODE_ENV: z.literal('development', {
    error:
      'The sandbox adds demo accounts, so it does not join a production platform. ' +
      'Start it with --env-file deploy/compose/sandbox.env.',
  }),
  NODE_EXTRA_CA_CERTS: text,
  HTTPS_PORT: port,
  MQTTS_PORT: port,
  SANDBOX_HOME: text,
  SANDBOX_HOST: text,
  SANDBOX_PAGE_PORT: port,
  SANDBOX_WECHAT_PORT: port,
  SANDBOX_FILES_PORT: port,
  SANDBOX_NATS_URL: text,
  SANDBOX_CREDS_FILE: text,
  SANDBOX_TO_HTTPS: address,
  SANDBOX_TO_MQTTS: address,
  SANDBOX_TO_FILES: address,
});

export type SandboxSettings = z.infer<typeof SandboxSettings>;

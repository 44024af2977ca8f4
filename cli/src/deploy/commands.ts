import type { Command } from 'commander';
import { asTyped, notEmpty, wholeNumber } from '../commands/option-values.js';
import type { MigrateOptions } from './migrate.js';
import type { SecretsOptions } from './write-secrets.js';

export function addDeployCommands(program: Command): void {
  program
    .command('secrets')
    .description("make a deployment's secrets, or add those that are missing")
    .argument('<dir>', 'the folder for them, such as deploy/secrets', notEmpty)
    .option('--database-url <url>', "your own PostgreSQL, as its administrator's postgres:// URL")
    .option('--existing', 'for an upgrade: refuse a folder that has no secrets yet', false)
    .addHelpText(
      'after',
      '\nIt prints nothing, and keeps every secret that exists. Run it again at each upgrade, since' +
        "\nit also signs the services' NATS permissions. <dir>/keys is needed by this command alone.",
    )
    .action(async (dir: string, options: SecretsOptions) => {
      const { writeSecrets } = await import('./write-secrets.js');
      await writeSecrets(asTyped(dir), options);
    });

  program
    .command('migrate')
    .description('give each service its database role and schema, and run the migrations')
    .option('--roles-only', 'leave the schemas as they are', false)
    .option('--wait-seconds <s>', 'how long to wait for PostgreSQL', wholeNumber(0, 3_600), 120)
    .addHelpText(
      'after',
      '\nIt reads DATABASE_ADMIN_URL and each DATABASE_URL_<SERVICE>, as `scanvend secrets` writes' +
        '\nthem to migrate.env. It is safe to repeat.',
    )
    .action(async (options: MigrateOptions) => {
      const { migrate } = await import('./migrate.js');
      await migrate(process.env, options, (line) => console.log(line));
    });
}

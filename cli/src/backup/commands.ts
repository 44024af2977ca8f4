import type { Command } from 'commander';
import { asTyped } from '../commands/option-values.js';

export function addBackupCommands(program: Command): void {
  program
    .command('backup')
    .description("write every service's data to one file, while they run")
    .argument('<file>', 'a new file', asTyped)
    .addHelpText(
      'after',
      '\nIt reads DATABASE_ADMIN_URL, and needs a pg_dump as new as the server. The file holds no' +
        "\nkeys and none of the customers' files, so keep the folder of secrets too.",
    )
    .action(async (file: string) => {
      const { backUp } = await import('./back-up.js');
      await backUp(process.env, file, console.log);
    });

  program
    .command('restore')
    .description('put a backup in place, and send its unfinished orders to review')
    .argument('[file]', 'from `scanvend backup`', asTyped)
    .option('--in-place', 'the database has gone back in time by other means', false)
    .addHelpText(
      'after',
      '\nStop every service first. It reads the same variables as `scanvend migrate`, and keeps the' +
        '\ndatabase that it replaces under another name. If it is cut short, run it again.',
    )
    .action(async (file: string | undefined, { inPlace }: { inPlace: boolean }) => {
      if (inPlace === (file !== undefined)) throw new Error('Give either a file or --in-place.');
      const { restoreFile, restoreInPlace } = await import('./restore.js');
      await (file === undefined
        ? restoreInPlace(process.env, console.log)
        : restoreFile(process.env, file, console.log));
    });
}

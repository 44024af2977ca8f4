#!/usr/bin/env node
import { resolve } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import colors from 'picocolors';
import { messageOf } from '#libs/runtime';
import { demo } from './commands/demo.js';
import { up } from './commands/up.js';
import { readOwnWeChat } from './stack/own-wechat.js';

const MAX_SPARE_BOARDS = 100;
const SPLIT = ['--split', 'give each service its own process', false] as const;

const program = new Command('scanvend')
  .description('Runs the ScanVend platform on this computer.')
  .showHelpAfterError();

program
  .command('up')
  .description('start the platform with demo data, kept in $SCANVEND_HOME (default .local)')
  .option(...SPLIT)
  .option('--spare-boards <n>', 'boards to provision for real firmware', parseBoardCount, 1)
  .action((options: { split: boolean; spareBoards: number }) => {
    const home = process.env.SCANVEND_HOME;
    const wechat = readOwnWeChat(process.env);
    return up({ ...options, wechat, home: home ? asTyped(home) : resolve('.local') });
  });

program
  .command('demo')
  .description('buy one print and ten coins on a throw-away stack')
  .argument('[file]', 'the PDF to print (default: a built-in page)', asTyped)
  .option(...SPLIT)
  .action(demo);

// A terminal or pipe that has closed must not end the process before it has stopped its children.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`\n${colors.red('Error:')} ${messageOf(error)}`);
  process.exitCode = 1;
}

function parseBoardCount(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= MAX_SPARE_BOARDS) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from 0 to ${MAX_SPARE_BOARDS}.`);
}

/** npm runs a script in the package's folder, but a path is meant from where it was typed. */
function asTyped(path: string): string {
  const { npm_package_name: runBy, INIT_CWD: typedIn = '.' } = process.env;
  return resolve(runBy === 'scanvend' ? typedIn : '.', path);
}

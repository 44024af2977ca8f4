#!/usr/bin/env node
import { Option } from 'commander';
import { addAgentCommands } from './agent/commands.js';
import { addBackupCommands } from './backup/commands.js';
import type { BoardCheckOptions } from './commands/board-check.js';
import type { BoardCommandOptions } from './commands/board.js';
import type { CreateAdminOptions } from './commands/create-admin.js';
import { asTyped, brokerUrl, imei, notEmpty, wholeNumber } from './commands/option-values.js';
import { addDeployCommands } from './deploy/commands.js';
import { createProgram, runProgram } from './program.js';
import { stackHome } from './stack/stack-home.js';

// Each action loads its own command, so that a board starts without loading the platform.

const MAX_SPARE_BOARDS = 100;
const SPLIT = ['--split', 'give each service its own process', false] as const;

const program = createProgram('Runs the ScanVend platform on this computer.');

program
  .command('up')
  .description('start the platform with demo data, kept in $SCANVEND_HOME (default .local)')
  .option(...SPLIT)
  .option(
    '--spare-boards <n>',
    'boards to provision for real firmware',
    wholeNumber(0, MAX_SPARE_BOARDS),
    1,
  )
  .action(async (options: { split: boolean; spareBoards: number }) => {
    const { up } = await import('./commands/up.js');
    const { readOwnWeChat } = await import('./stack/own-wechat.js');
    const wechat = readOwnWeChat(process.env);
    await up({ ...options, wechat, home: stackHome() });
  });

program
  .command('demo')
  .description('buy one print and ten coins on a throw-away stack')
  .argument('[file]', 'the file to print (default: a built-in page)', asTyped)
  .option(...SPLIT)
  .action(async (file: string | undefined, options: { split: boolean }) => {
    const { demo } = await import('./commands/demo.js');
    await demo(file, options);
  });

program
  .command('create-admin')
  .description('create a platform admin, or let one back in')
  .argument('<login>', 'what they will log in with')
  .option('--name <name>', 'as staff and the audit log will see it (default: the login)', notEmpty)
  .option('--recover', 'give an existing admin a new password, and enable the account', false)
  .option('--generate', 'make a one-time password, and print it', false)
  .addHelpText(
    'after',
    '\nThe password is asked for, or read from standard input. The command reaches the platform at' +
      '\nNATS_URL with NATS_CREDS_FILE, or else the local stack that runs in $SCANVEND_HOME.',
  )
  .action(async (login: string, options: CreateAdminOptions) => {
    const { createAdmin } = await import('./commands/create-admin.js');
    await createAdmin(login, options, stackHome());
  });

addDeployCommands(program);
addBackupCommands(program);
addAgentCommands(program);

program
  .command('board')
  .description('run the reference arcade board against a broker')
  .addOption(required('--url <url>', 'mqtt[s]://host:port', 'BOARD_URL').argParser(brokerUrl))
  .addOption(required('--imei <imei>', '15 digits', 'BOARD_IMEI').argParser(imei))
  .addOption(required('--secret <secret>', 'its password', 'BOARD_SECRET').argParser(notEmpty))
  .addOption(required('--dir <folder>', 'holds its journal', 'BOARD_DIR').argParser(asTyped))
  .option('--ca <file>', 'the certificates to trust for mqtts, in PEM', asTyped)
  .option('--coin-ms <ms>', 'time for each coin', wholeNumber(0, 60_000), 200)
  .option('--empty', 'have no coins', false)
  .option('--jam-after <n>', 'jam after n coins of one payout', wholeNumber(0, 1_000))
  .option('--power-cut-after <n>', 'end abruptly after n coins', wholeNumber(1, 1_000))
  .option('--lose-commands <n>', 'lose the first n commands', wholeNumber(0, 1_000), 0)
  .option('--lose-receipts <n>', 'lose the first n receipts', wholeNumber(0, 1_000), 0)
  .option('--lose-acks <n>', 'lose the first n acks', wholeNumber(0, 1_000), 0)
  .action(async (options: BoardCommandOptions) => {
    const { board } = await import('./commands/board.js');
    await board(options);
  });

program
  .command('board-check')
  .description("test a board's firmware against the protocol; drops real coins")
  .usage('[options] [-- command...]')
  .argument('[command...]', 'runs the firmware (default: wait for a board)')
  .option('--port <port>', 'on 127.0.0.1 (default: any free one)', wholeNumber(1, 65_535))
  .option('--imei <imei>', "the board's IMEI", imei, '860000000000009')
  .addOption(
    new Option('--secret <secret>', 'its password, or else random')
      .env('BOARD_SECRET')
      .argParser(notEmpty),
  )
  .option('--connect-seconds <s>', 'wait for each connection', wholeNumber(1, 3_600), 120)
  .option('--answer-seconds <s>', 'wait for each answer', wholeNumber(1, 600), 15)
  .option('--power-by-hand', 'ask you to cut the power when needed', false)
  .option('--verbose', 'print every message', false)
  .action(async (command: string[], options: BoardCheckOptions) => {
    const { boardCheck } = await import('./commands/board-check.js');
    await boardCheck({ command, cwd: asTyped('.') }, options);
  });

await runProgram(program);

function required(flags: string, description: string, variable: string): Option {
  return new Option(flags, description).env(variable).makeOptionMandatory();
}

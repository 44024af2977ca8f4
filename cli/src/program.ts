import { Command } from 'commander';
import colors from 'picocolors';
import { VERSION } from '../../services/edge-agent/src/version.js';

/** The `scanvend` command, which the platform's package and the agent's each fill in. */
export function createProgram(description: string): Command {
  return new Command('scanvend').description(description).version(VERSION).showHelpAfterError();
}

export async function runProgram(program: Command): Promise<void> {
  // A terminal or pipe that has closed must not end the process before it has stopped its children.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

  try {
    await program.parseAsync();
  } catch (error) {
    console.error(
      `\n${colors.red('Error:')} ${error instanceof Error ? error.message : String(error)}`,
    );
    process.exitCode = 1;
  }
}

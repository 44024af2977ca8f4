import type { Command } from 'commander';

export function addDeployCommands(program: Command): void {
  program.showHelpAfterError();
}

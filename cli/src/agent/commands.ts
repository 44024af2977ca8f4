import { homedir } from 'node:os';
import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { asTyped, namedAddresses, notEmpty } from '../commands/option-values.js';

const AGENT_DIR = join(homedir(), 'scanvend-agent');

export function addAgentCommands(program: Command): void {
  const agent = program.command('agent').description("set up and run a store's print agent");

  agentCommand(agent, 'enrol', "trade a one-time code for the agent's credentials")
    .requiredOption('--url <url>', "the platform's address, https://…")
    .requiredOption('--code <code>', 'the code from staff', notEmpty)
    .option('--printer <name=address>', 'a queue to add; may be repeated', namedAddresses)
    .action(
      async (options: { url: string; code: string; dir: string; printer?: [string, string][] }) => {
        const { enrolAgent } = await import('../commands/agent.js');
        const dirFlag = options.dir === AGENT_DIR ? '' : ` --dir "${options.dir}"`;
        await enrolAgent({ ...options, printers: options.printer ?? [] }, dirFlag);
      },
    );

  agentCommand(agent, 'run', 'print paid jobs until stopped').action(
    async ({ dir }: { dir: string }) => {
      const { runAgent } = await import('../commands/agent.js');
      await runAgent(dir);
    },
  );

  agentCommand(agent, 'queues', "list the agent's queues and this computer's").action(
    async ({ dir }: { dir: string }) => {
      const { listQueues } = await import('../commands/agent.js');
      await listQueues(dir);
    },
  );

  agentCommand(agent, 'add', 'give the agent a queue')
    .argument('<name>', 'the name by which staff bind a printer to it')
    .argument('<address>', 'ipp[s]://HOST/PATH, cups://HOST:PORT/QUEUE or "windows:NAME"')
    .action(async (name: string, address: string, { dir }: { dir: string }) => {
      const { addQueue } = await import('../commands/agent.js');
      await addQueue(dir, name, address);
    });

  agentCommand(agent, 'remove', 'take a queue from a stopped agent')
    .argument('<name>', 'as it was added')
    .action(async (name: string, { dir }: { dir: string }) => {
      const { removeQueue } = await import('../commands/agent.js');
      await removeQueue(dir, name);
    });
}

function agentCommand(agent: Command, name: string, description: string): Command {
  const dir = new Option('--dir <folder>', "the agent's folder")
    .env('AGENT_DIR')
    .default(AGENT_DIR, 'scanvend-agent in your home folder')
    .argParser((path) => (path ? asTyped(path) : AGENT_DIR));
  return agent.command(name).description(description).addOption(dir);
}

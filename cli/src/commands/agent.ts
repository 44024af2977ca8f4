import 'reflect-metadata';
import { fileURLToPath } from 'node:url';
import colors from 'picocolors';
import { loadSettings } from '#libs/runtime';
import { runServices } from '#libs/service';
import { journalDirOf, whileHolding } from '../../../services/edge-agent/src/agent-folder.js';
import { edgeAgent } from '../../../services/edge-agent/src/index.js';
import { DriverSettings } from '../../../services/edge-agent/src/printers/survey.js';
import { jobKeyOf, readEntries } from '../../../services/edge-agent/src/jobs/journal-entry.js';
import { configureAgent } from '../agent/agent-environment.js';
import { checkEnrolled, isEnrolled, settingsFileOf } from '../agent/agent-files.js';
import { withoutPrinter, withPrinter } from '../agent/edit-printers.js';
import { enrol, type EnrolOptions } from '../agent/enrol.js';
import { readSettingsFile, writeSettingsFile } from '../agent/settings-file.js';
import { describeAllQueues, describeQueues, plain } from '../agent/show-queues.js';

/** `dirFlag` is what a further command needs in order to mean the same folder. */
export async function enrolAgent(options: EnrolOptions, dirFlag: string): Promise<void> {
  const { dir, printers } = options;
  const { agentId, name, storeId } = await enrol(options, process.env);
  const who = plain(`"${name}" (agent ${agentId} of store ${storeId})`);
  console.log(`${colors.green('✔')} Enrolled as ${who}.`);
  console.log(`  Its settings are in ${settingsFileOf(dir)}\n`);
  await listQueues(dir);

  const which = printers.length > 0 ? 'any other printer' : 'each printer';
  const manual = fileURLToPath(import.meta.resolve('#docs/store-agent.md'));
  const steps = [
    `Add ${which}: ${colors.cyan(`scanvend agent add NAME "ADDRESS"${dirFlag}`)}`,
    `Start the agent: ${colors.cyan(`scanvend agent run${dirFlag}`)}`,
    `Have staff install each printer with the agent id ${plain(agentId)} and its queue's name.`,
    `Make the agent start by itself, as ${manual} describes.`,
  ];
  console.log(['\nNext:', ...steps.map((text, index) => `  ${index + 1}. ${text}`)].join('\n'));
}

export async function runAgent(dir: string): Promise<void> {
  checkEnrolled(dir);
  const { environment } = await configureAgent(dir, await readSettingsFile(dir), process.env);
  await runServices([{ service: edgeAgent, environment }]);
}

/** Works before enrolment too, to see what a computer has. */
export async function listQueues(dir: string): Promise<void> {
  if (!isEnrolled(dir)) {
    console.log(`No agent is enrolled in ${dir}.`);
    console.log(await describeAllQueues({}, loadSettings(DriverSettings, process.env)));
    return;
  }
  const { environment, settings } = await configureAgent(
    dir,
    await readSettingsFile(dir),
    process.env,
  );
  const printers = JSON.parse(environment.PRINTERS ?? '{}') as Record<string, string>;
  console.log(await describeAllQueues(printers, settings));
}

export async function addQueue(dir: string, name: string, address: string): Promise<void> {
  checkEnrolled(dir);
  const file = withPrinter(await readSettingsFile(dir), name, address);
  const { settings } = await configureAgent(dir, file, process.env);
  await writeSettingsFile(dir, file);
  console.log(await describeQueues([{ name, address, added: true }], settings));
  console.log(`Added ${JSON.stringify(name)}. Restart the agent if it is running.`);
}

/** Only with the agent stopped, since it could take a job for the queue right after the check. */
export async function removeQueue(dir: string, name: string): Promise<void> {
  checkEnrolled(dir);
  await whileHolding(dir, async () => {
    const file = withoutPrinter(await readSettingsFile(dir), name);
    const entries = (await readEntries(journalDirOf(dir))).filter((one) => one.queueName === name);
    const open = entries.find(({ reported }) => !reported);
    if (open) {
      throw new Error(
        `The queue ${JSON.stringify(name)} has an open job, of order ${plain(open.orderNo)}. ` +
          'Run the agent until it has reported the job, then remove the queue.',
      );
    }
    await writeSettingsFile(dir, file);
    // Not a refusal: a printer that is dead for good could then never be removed.
    for (const entry of entries) {
      console.log(`The job ${jobKeyOf(entry).name} may still be in that printer. Delete it there.`);
    }
  });
  console.log(`Removed ${JSON.stringify(name)}. A printer that is bound to it takes no orders.`);
}

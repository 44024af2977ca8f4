import { tempDir } from '#test/temp';
import { listProcesses } from '../src/processes/process-table.js';
import { Supervisor } from '../src/processes/supervisor.js';

const cleanUps: (() => unknown)[] = [];

afterEach(async () => {
  for (const action of cleanUps.splice(0).reverse()) await action();
});

/** Runs `action` when the current test ends. */
export function cleanUp(action: () => unknown) {
  cleanUps.push(action);
}

/** A folder that only its owner can enter, with a name that breaks careless quoting. */
export function awkwardDir() {
  return tempDir(`打印 it's "a" $HOME #1`);
}

export async function openSupervisor(dir = awkwardDir()) {
  const supervisor = await Supervisor.open(dir);
  cleanUp(() => supervisor.stop());
  return supervisor;
}

export function isRunning(pid: number | undefined) {
  return listProcesses((one) => one === pid).length > 0;
}

import { listProcesses, type ProcessIdentity, type RunningProcess } from './process-table.js';

const FULL_LOOK_EVERY = 10;

interface Watched {
  readonly family: ProcessIdentity[];
  observe(table: RunningProcess[]): void;
}

/** Keeps families up to date, without reading every process of the computer at each look. */
export class FamilyWatch {
  /** In no family at the last look, and so not worth reading at the next. */
  private strangers = new Set<number>();
  private looks = 0;

  constructor(private readonly list: typeof listProcesses = listProcesses) {}

  /** Returns the members of all the families. */
  look(watched: readonly Watched[]): ProcessIdentity[] {
    // A stranger may have ended between two looks, and left its pid to one of ours.
    if (++this.looks % FULL_LOOK_EVERY === 0) this.strangers.clear();
    for (const { pid } of watched.flatMap(({ family }) => family)) this.strangers.delete(pid);

    const running = new Set<number>();
    const table = this.list((pid) => {
      running.add(pid);
      return !this.strangers.has(pid);
    });
    for (const one of watched) one.observe(table);

    const members = watched.flatMap(({ family }) => family);
    for (const { pid } of members) running.delete(pid);
    this.strangers = running;
    return members;
  }
}

import { findFamily } from './family.js';
import { FamilyWatch } from './family-watch.js';
import type { RunningProcess } from './process-table.js';

const LEADER = { pid: 10, parentPid: 1, groupId: 10, started: 'first' };
const STRANGER = { pid: 20, parentPid: 1, groupId: 20, started: 'first' };

function familyOf(leader: RunningProcess) {
  return {
    family: [leader],
    observe(table: RunningProcess[]) {
      this.family = findFamily(this.family, table);
    },
  };
}

/** A computer that runs one family and a stranger, and has been looked at once. */
function computer() {
  const state = { table: [LEADER, STRANGER], read: [] as RunningProcess[] };
  const families = [familyOf(LEADER)];
  const watch = new FamilyWatch(
    (isWanted) => (state.read = state.table.filter(({ pid }) => isWanted!(pid))),
  );
  const look = () => watch.look(families);
  expect(look()).toEqual([LEADER]);
  return { state, families, look };
}

it('finds a new member at once, without reading a stranger again', () => {
  const { state, look } = computer();
  const member = { pid: 30, parentPid: LEADER.pid, groupId: 30, started: 'later' };
  state.table.push(member);

  expect(look()).toEqual([LEADER, member]);
  expect(state.read).toEqual([LEADER, member]);
});

it("keeps a new family whose leader has a stranger's pid", () => {
  const { state, families, look } = computer();
  const heir = { ...STRANGER, started: 'later' };
  state.table = [LEADER, heir];
  families.push(familyOf(heir));

  expect(look()).toEqual([LEADER, heir]);
});

it("finds a member that has a stranger's pid within ten looks", () => {
  const { state, look } = computer();
  const heir = { ...STRANGER, parentPid: LEADER.pid, started: 'later' };
  state.table = [LEADER, heir];

  expect(Array.from({ length: 10 }, look).at(-1)).toEqual([LEADER, heir]);
});

import { eventually } from '#test/eventually';
import type { TestBed } from '#test/service';

export async function consumerState(bed: TestBed) {
  const manager = await bed.link.connection.jetstreamManager();
  return manager.consumers.info('EVENTS', 'settlement_evt_order_completed');
}

/** Waits until every event in the stream has been acknowledged, so none can arrive later. */
export function drained(bed: TestBed) {
  return eventually(async () => {
    const state = await consumerState(bed);
    expect(state).toMatchObject({ num_pending: 0, num_ack_pending: 0 });
    return state;
  });
}

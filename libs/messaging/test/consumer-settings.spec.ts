import { nanos } from 'nats';
import { eventually } from '#test/eventually';
import { TestBed } from '#test/service';
import { consumer } from './fixture.js';
import { consumerState } from './stream-state.js';

let bed: TestBed;
beforeAll(async () => (bed = await TestBed.create()));
afterAll(() => bed.close());

it('changes a consumer whose settings have changed, in a way that newer servers allow', async () => {
  // NATS 2.9 ignores a request's action, so that is read off the wire.
  const actions = new Set();
  bed.link.connection.subscribe('$JS.API.CONSUMER.CREATE.>', {
    callback: (_error, request) => actions.add(request.json<{ action: string }>().action),
  });

  for (const waitMs of [4_000, 7_000]) {
    const service = await bed.start(consumer(), { EVENT_ACK_WAIT_MS: String(waitMs) });
    await eventually(async () =>
      expect((await consumerState(bed)).config.ack_wait).toBe(nanos(waitMs)),
    );
    await service.stop();
  }

  expect([...actions]).toEqual(['']);
});

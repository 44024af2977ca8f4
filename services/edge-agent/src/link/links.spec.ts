import { KeepLink } from './keep-link.js';
import { Links } from './links.js';

afterEach(() => jest.restoreAllMocks());

it('draws each pause before a redial afresh, so that stores do not come back together', async () => {
  const run = jest.spyOn(KeepLink.prototype, 'run').mockResolvedValue();
  const settings = { linkRetryMs: 1_000, linkRetryMaxMs: 60_000 };
  const node = { prepare: () => Promise.resolve() };
  await new Links(settings, node, { name: 'leaf' }, { name: 'https' }, {}).onApplicationBootstrap();
  const [{ overseer }] = run.mock.contexts;

  jest.spyOn(Math, 'random').mockReturnValueOnce(0.2).mockReturnValueOnce(0.8);
  expect([overseer.retryMs(1), overseer.retryMs(1)]).toEqual([900, 600]);
});

import { tempDir } from '#test/temp';
import { SandboxClient, startSandbox } from '../src/index.js';

/** A sandbox in a folder of its own, which keeps its port across restarts. */
export async function startTestSandbox(speedUp?: number) {
  const dir = tempDir('sandbox');
  let sandbox = await startSandbox({ dir, speedUp });
  const { url } = sandbox;
  return {
    url,
    dir,
    control: new SandboxClient(url),
    async restart() {
      await sandbox.close();
      sandbox = await startSandbox({ dir, speedUp, port: Number(new URL(url).port) });
    },
    stop: () => sandbox.close(),
  };
}

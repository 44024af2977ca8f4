// Ending a thread inside Node's loader of ES modules aborts the process, but only once in thousands
// of stops. So these check the cause: that no thread's program gets there.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { execa } from 'execa';

describe.each(['admin/src/imports/file', 'document/src/pdf'])('the thread of %s', (folder) => {
  const program = createRequire(import.meta.url).resolve(`#built/services/${folder}/worker.cjs`);

  it('starts without requiring an ES module', async () => {
    const script = 'typeof require(process.argv[1]).default';
    const flags = ['--no-experimental-require-module', '--print', script];

    expect((await execa(process.execPath, [...flags, program])).stdout).toBe('function');
  });

  it('imports nothing later', () => {
    expect(readFileSync(program, 'utf8').match(/\bimport\(.*/g)).toBeNull();
  });
});

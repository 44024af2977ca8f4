import { execa } from 'execa';

const MAX_OUTPUT_BYTES = 8 * 2 ** 20;

interface Run {
  readonly args: readonly string[];
  readonly env?: Record<string, string>;
  readonly timeoutMs: number;
}

/** Runs a program with no shell between, ends it if it overstays, and returns its output. */
export async function runProgram(
  title: string,
  path: string,
  { args, env, timeoutMs }: Run,
): Promise<string> {
  const { failed, timedOut, exitCode, signal, code, stdout } = await execa(path, args, {
    env,
    timeout: timeoutMs,
    killSignal: 'SIGKILL',
    maxBuffer: MAX_OUTPUT_BYTES,
    stdin: 'ignore',
    stderr: 'ignore',
    reject: false,
  });
  // execa's own message repeats the whole command line.
  if (timedOut) throw new Error(`${title} did not exit in ${timeoutMs / 1000} s, and was ended`);
  if (failed) throw new Error(`${title} failed with ${String(code ?? signal ?? exitCode)}`);
  return stdout;
}

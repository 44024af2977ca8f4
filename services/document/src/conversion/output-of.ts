import { readFile } from 'node:fs/promises';
import type { Program, Workshop } from './workshop.js';

/** What a program prints, for one that cannot be told to write a file. */
export async function outputOf(workshop: Workshop, program: Program): Promise<string> {
  const path = workshop.pathOf(`${program.command}.txt`);
  const args = ['-c', 'exec "$@" >"$0"', path, program.command, ...program.args];
  const { code, complaint } = await workshop.run({ ...program, command: 'sh', args });
  if (code !== 0) throw new Error(`${program.command} exited with code ${code}: ${complaint}`);
  return readFile(path, 'utf8');
}

import { execa } from 'execa';

/** Bubblewrap, where the system allows it. macOS, and many containers and desktops, do not. */
export async function chooseConvertSandbox(report: (line: string) => void): Promise<string> {
  const { CONVERT_SANDBOX: chosen } = process.env;
  if (chosen) return chosen;
  const trial = [
    '--unshare-all',
    '--ro-bind',
    '/',
    '/',
    '--proc',
    '/proc',
    '--dev',
    '/dev',
    'true',
  ];
  const { failed } = await execa('bwrap', trial, { reject: false });
  if (!failed) return 'bubblewrap';
  report(
    'Bubblewrap cannot run here, so files are converted without a sandbox. Take only your own.',
  );
  return 'none';
}

import { execa } from 'execa';
import { ensurePrograms } from './ensure-programs.js';
import type { Requirement } from './requirements.js';

function systemWith(...names: string[]) {
  const present = new Set(names);
  const requirements = ['broker', 'database'].map((name) => ({
    title: name,
    isMet: () => present.has(name),
    apt: [`${name}-deb`],
    brew: `${name}-formula`,
  }));
  return { present, requirements };
}

const ignore = () => undefined;

describe('ensurePrograms', () => {
  it('has nothing to say once the real programs are installed', async () => {
    const report = jest.fn();
    await ensurePrograms(report);
    expect(report).not.toHaveBeenCalled();
  });

  it('installs only what is missing', async () => {
    const { present, requirements } = systemWith('broker');
    const asked: string[] = [];
    const installer = async (missing: Requirement[]) => {
      asked.push(...missing.map(({ title }) => title));
      present.add('database');
    };

    await ensurePrograms(ignore, { requirements, installer });
    expect(asked).toEqual(['database']);
  });

  it('lists the packages where there is no package manager that it knows', async () => {
    const { requirements } = systemWith();
    await expect(ensurePrograms(ignore, { requirements, installer: undefined })).rejects.toThrow(
      /broker-deb.*broker-formula.*\n.*database-deb.*\n.*only with apt/,
    );
  });

  it('lists what is still missing after a failed install, with the cause', async () => {
    const { present, requirements } = systemWith();
    const installer = async () => {
      present.add('broker');
      await execa('sh', ['-c', 'echo No space left >&2; exit 100']);
    };

    await expect(ensurePrograms(ignore, { requirements, installer })).rejects.toThrow(
      /programs:\n {2}database .*\nInstalling them failed:\nNo space left\n/,
    );
  });
});

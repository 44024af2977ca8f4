import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { findTool } from '#test/conda';
import { eventually } from '#test/eventually';
import { freePort } from '#test/ports';
import { tempDir } from '#test/temp';
import { installAgent, type Installed, packAgent } from './install.js';

let agent: Installed;
beforeAll(async () => {
  agent = await installAgent(await packAgent());
}, 120_000);

const read = (file: string) => readFileSync(join(agent.dir, file), 'utf8');

describe("the agent's package", () => {
  it("holds no other service's code, and none of the centre's packages", () => {
    // The bundler names each source in a comment above its code.
    const code = readdirSync(join(agent.dir, 'dist')).map((file) => read(`dist/${file}`));
    const named = (pattern: RegExp) => [...new Set(code.join('\n').match(pattern))];
    const packages = named(/(?<=^\/\/ node_modules\/)(@[^/]+\/)?[^/]+/gm);
    const central = /^(sharp|typeorm|pg|minio|mqtt|exceljs|prom-client|@opentelemetry|@embedpdf)\b/;

    expect(named(/(?<=^\/\/ dist\/)(sandbox|services\/[^/]+)/gm)).toEqual(['services/edge-agent']);
    expect(packages).toContain('@sealsystems/ipp');
    expect(packages.filter((name) => central.test(name))).toEqual([]);
    expect(packages.filter((name) => !read('NOTICES.txt').includes(`==== ${name} `))).toEqual([]);
  });

  it('gives the terms of a package that has them only in its comments', () => {
    expect(read('NOTICES.txt')).toMatch(/==== @bufbuild\/protobuf [^=]*Redistributions in binary/);
  });

  it('has a unit in which systemd finds no fault, and little exposure', async () => {
    const unit = join(agent.dir, 'deploy/edge/scanvend-agent.service');
    const analyze = (...args: string[]) => execa('systemd-analyze', args, { reject: false });

    // An unknown key is only a warning.
    expect(await analyze('verify', unit)).toMatchObject({ exitCode: 0, stderr: '' });
    // In tenths, of a scale from 0 to 10.
    const exposure = await analyze('security', '--offline=true', '--threshold=20', unit);
    expect(exposure.exitCode).toBe(0);
  });
});

// PowerShell 7 on Linux stands in for Windows PowerShell, and functions for the Task Scheduler.
describe('the Windows script', () => {
  const SCHEDULER = `
    foreach ($name in 'New-ScheduledTaskTrigger', 'New-ScheduledTaskSettingsSet',
        'New-ScheduledTaskPrincipal', 'Register-ScheduledTask', 'Start-ScheduledTask',
        'Stop-ScheduledTask', 'Get-CimInstance') {
      Set-Item "function:$name" { [Console]::WriteLine("$($MyInvocation.InvocationName) $args") }
    }
    function New-ScheduledTaskAction($Execute, $Argument) { [Console]::WriteLine("> $Argument") }`;

  const QUIET = {
    POWERSHELL_TELEMETRY_OPTOUT: '1',
    POWERSHELL_UPDATECHECK: 'Off',
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
  };

  function install(dir: string, flags = '') {
    const SCRIPT = join(agent.dir, 'deploy/edge/scanvend-agent.ps1');
    const command = `${SCHEDULER}
      try { & $env:SCRIPT install -Dir $env:DIR ${flags} } catch { "$_"; exit 1 }`;
    return agent.run([findTool('pwsh'), '-NoProfile', '-Command', command], {
      env: { ...QUIET, SCRIPT, DIR: dir },
    });
  }

  function enrolledWith(address: string) {
    const dir = join(tempDir('user'), '门店 A');
    mkdirSync(dir);
    writeFileSync(join(dir, 'agent.creds'), '');
    writeFileSync(join(dir, 'agent.json'), JSON.stringify({ PRINTERS: { front: address } }));
    return dir;
  }

  it('is in ASCII, which every code page reads alike', () => {
    expect(read('deploy/edge/scanvend-agent.ps1')).toMatch(/^[\n -~]+$/);
  });

  it('registers nothing for a folder in which no agent is enrolled', async () => {
    const { exitCode, all } = await install(tempDir());

    expect(all).toMatch(/^No agent is enrolled in [^\n]*$/);
    expect(exitCode).toBe(1);
  });

  it('starts a windows: queue only at logon', async () => {
    const dir = enrolledWith('windows:HP LaserJet');

    expect((await install(dir)).all).toMatch(/^[^\n]*Add -AtLogOn\.$/);
    expect((await install(dir, '-AtLogOn')).all).toMatch(/-AtLogOn -User.*-LogonType Interactive/s);
  });

  it('registers a task that runs the agent again whenever it ends, and keeps its output', async () => {
    const dir = enrolledWith(`ipp://127.0.0.1:${await freePort()}/ipp/print`);
    const { exitCode, all } = await install(dir, '-RestartSeconds 1');
    expect(all).toMatch(/-AtStartup.*Register-ScheduledTask.*Start-ScheduledTask/s);
    expect(exitCode).toBe(0);

    // Split as Windows would. Only Windows has window styles.
    const line = /^> (.*)/m.exec(all)![1].replace('-WindowStyle Hidden', '');
    const words = [...line.matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word);
    const task = agent.run([findTool('pwsh'), ...words], { env: QUIET });
    try {
      // Its settings lack the centre's address, so each run ends at once.
      await eventually(
        () => {
          const logs = readdirSync(join(dir, 'logs'));
          const texts = logs.map((log) => readFileSync(join(dir, 'logs', log), 'utf8'));
          const complaints = texts.filter((text) => text.includes(`${dir}/agent.json: CENTRE_URL`));
          expect(complaints.length).toBeGreaterThan(1);
        },
        { timeoutMs: 90_000 },
      );
    } finally {
      task.kill('SIGKILL');
      await task;
    }
  }, 120_000);
});

<#
.SYNOPSIS
Keeps the ScanVend store agent running on Windows, as a scheduled task of the current user.
It has not been run on Windows. See docs/store-agent.md.

.PARAMETER Action
install    Registers the task, and starts it. It then starts at boot, with nobody logged in.
start      Starts the task.
stop       Ends the task and the agent, until the next start or boot.
uninstall  Stops it, and removes the task. The agent's folder stays.
run        What the task does: runs the agent, and runs it again whenever it ends.
All but run need administrator rights.

.PARAMETER Dir
The folder in which the agent is enrolled, if not the default. Give it to stop and uninstall too.

.PARAMETER Node
The Node.js program, if it is not on PATH.

.PARAMETER RestartSeconds
How long to wait before an agent that has ended is started again.

.PARAMETER AtLogOn
For install: start at this user's logon instead. SumatraPDF, which prints to a windows: queue,
does not support running with nobody logged in.
#>

# Keep this file in ASCII: Windows PowerShell 5.1 reads it in the system's code page.
param(
  [Parameter(Mandatory = $true, Position = 0)]
  [ValidateSet('install', 'start', 'stop', 'uninstall', 'run')]
  [string] $Action,
  [string] $Dir = (Join-Path ([Environment]::GetFolderPath('UserProfile')) 'scanvend-agent'),
  [switch] $AtLogOn,
  [string] $Node = 'node',
  [ValidateRange(1, 3600)]
  [int] $RestartSeconds = 10
)

Set-StrictMode -Version Latest
$ErrorActionPreference = 'Stop'

$TaskName = 'ScanVend agent'
$KeptLogFiles = 40

# Without a last backslash, which would escape the quote after it on a command line.
$Dir = $ExecutionContext.SessionState.Path.GetUnresolvedProviderPathFromPSPath($Dir).TrimEnd('\', '/')
$Package = Split-Path (Split-Path $PSScriptRoot)
$Manifest = Get-Content -LiteralPath (Join-Path $Package 'package.json') -Raw | ConvertFrom-Json
$AgentCommand = '"{0}" agent run --dir "{1}"' -f (Join-Path $Package $Manifest.bin.scanvend), $Dir

function Install-Agent {
  if (-not (Test-Path -LiteralPath (Join-Path $Dir 'agent.creds'))) {
    throw "No agent is enrolled in $Dir. Run `"scanvend agent enrol`", or name its folder with -Dir."
  }
  $settings = Get-Content -LiteralPath (Join-Path $Dir 'agent.json') -Raw -Encoding UTF8
  if ($settings -match ':\s*"windows:' -and -not $AtLogOn) {
    throw 'This agent has a windows: queue, for which its user must be logged in. Add -AtLogOn.'
  }
  # A task may not have this shell's PATH.
  $nodePath = @(Get-Command $Node -CommandType Application)[0].Source
  $arguments = '-NoProfile -NonInteractive -WindowStyle Hidden -ExecutionPolicy Bypass ' +
    ('-File "{0}" run -Dir "{1}" -Node "{2}" -RestartSeconds {3}' -f $PSCommandPath, $Dir, $nodePath, $RestartSeconds)

  $user = '{0}\{1}' -f [Environment]::UserDomainName, [Environment]::UserName
  if ($AtLogOn) {
    $trigger = New-ScheduledTaskTrigger -AtLogOn -User $user
    $logonType = 'Interactive'
  } else {
    $trigger = New-ScheduledTaskTrigger -AtStartup
    # As the user, without storing their password.
    $logonType = 'S4U'
  }
  # By default a task is ended after three days, waits for mains power, and runs at a low priority.
  $limits = New-ScheduledTaskSettingsSet -ExecutionTimeLimit ([TimeSpan]::Zero) -Priority 5 `
    -AllowStartIfOnBatteries -DontStopIfGoingOnBatteries `
    -RestartCount 999 -RestartInterval (New-TimeSpan -Minutes 1)

  Register-ScheduledTask -TaskName $TaskName -Force -Trigger $trigger -Settings $limits `
    -Action (New-ScheduledTaskAction -Execute 'powershell.exe' -Argument $arguments) `
    -Principal (New-ScheduledTaskPrincipal -UserId $user -LogonType $logonType -RunLevel Limited) | Out-Null
  # An earlier install may still be running, with other arguments.
  Stop-Agent
  Start-ScheduledTask -TaskName $TaskName
  "The agent runs as $user. Its logs are in $(Join-Path $Dir 'logs')."
}

# Ending the task leaves its child running. The agent's journal makes it safe to end at any moment.
function Stop-Agent {
  Stop-ScheduledTask -TaskName $TaskName
  Get-CimInstance Win32_Process -Filter "Name = 'node.exe'" |
    Where-Object { $_.CommandLine -and $_.CommandLine.Contains($AgentCommand) } |
    ForEach-Object { Stop-Process -Id $_.ProcessId -Force }
}

function Invoke-Agent {
  $logs = Join-Path $Dir 'logs'
  [IO.Directory]::CreateDirectory($logs) | Out-Null
  while ($true) {
    # Each run has files of its own, which Start-Process fills without changing the encoding.
    $log = Join-Path $logs ([DateTime]::UtcNow.ToString('yyyyMMdd-HHmmss', [cultureinfo]::InvariantCulture))
    $agent = Start-Process -FilePath $Node -ArgumentList $AgentCommand `
      -RedirectStandardOutput "$log.log" -RedirectStandardError "$log.err" -NoNewWindow -PassThru
    # Not -Wait, which would also wait for a leaf node that a killed agent has left.
    $agent.WaitForExit()

    Get-ChildItem -LiteralPath $logs -File | Sort-Object Name -Descending |
      Select-Object -Skip $KeptLogFiles | Remove-Item -ErrorAction Continue
    Start-Sleep -Seconds $RestartSeconds
  }
}

switch ($Action) {
  'install' { Install-Agent }
  'start' { Start-ScheduledTask -TaskName $TaskName }
  'stop' { Stop-Agent }
  'uninstall' {
    Stop-Agent
    Unregister-ScheduledTask -TaskName $TaskName -Confirm:$false
  }
  'run' { Invoke-Agent }
}

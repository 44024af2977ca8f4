/**
 * All the PowerShell that the agent runs, for Windows PowerShell 5.1. Its inputs arrive in the
 * environment, so no name can become code, and are compared here, since the cmdlets would take
 * `[1]` or `*` for a pattern. It has no double quote, which would not survive the command line.
 * The answer is written as bytes, so that the console's code page has no say.
 */
export const SPOOLER_SCRIPT = `
$ErrorActionPreference = 'Stop'
$ProgressPreference = 'SilentlyContinue'
$WarningPreference = 'SilentlyContinue'

function Select-Queue($all) {
  $all | Where-Object {
    [string]::Equals($_.Name, $env:SCANVEND_QUEUE, [StringComparison]::OrdinalIgnoreCase)
  } | Select-Object -First 1
}

function Read-Abilities($name) {
  try {
    Add-Type -AssemblyName System.Drawing
    $driver = New-Object System.Drawing.Printing.PrinterSettings
    $driver.PrinterName = $name
    if ($driver.IsValid) {
      @{
        colour = [bool]$driver.SupportsColor
        duplex = [bool]$driver.CanDuplex
        papers = @($driver.PaperSizes | ForEach-Object { [string]$_.Kind })
      }
    }
  } catch { }
}

function Read-Queue($printer) {
  $queue = @{
    jobs = @(Get-PrintJob -PrinterObject $printer | ForEach-Object {
      @{
        document = [string]$_.DocumentName
        status = [string]$_.JobStatus
        pagesPrinted = [int]$_.PagesPrinted
        totalPages = [int]$_.TotalPages
      }
    })
    status = [string]$printer.PrinterStatus
    keepsJobs = [bool]$printer.KeepPrintedJobs
    worksOffline = [bool](Select-Queue (Get-CimInstance -ClassName Win32_Printer)).WorkOffline
  }
  if ($env:SCANVEND_ACTION -eq 'inspect') {
    $abilities = Read-Abilities $printer.Name
    if ($abilities) { $queue.abilities = $abilities }
  }
  $queue
}

try {
  $answer = @{}
  $printers = @(Get-Printer)
  $printer = Select-Queue $printers
  if ($env:SCANVEND_ACTION -eq 'list') {
    $answer.queues = @($printers | ForEach-Object {
      @{ name = [string]$_.Name; driver = [string]$_.DriverName; port = [string]$_.PortName }
    })
  } elseif ($printer -and $env:SCANVEND_ACTION -eq 'remove') {
    @(Get-PrintJob -PrinterObject $printer) |
      Where-Object { ([string]$_.DocumentName).Contains($env:SCANVEND_JOB) } |
      ForEach-Object { Remove-PrintJob -InputObject $_ }
  } elseif ($printer) {
    $answer.queue = Read-Queue $printer
  }
} catch {
  $answer = @{ error = [string]$_.Exception.Message }
}

$bytes = [Text.Encoding]::UTF8.GetBytes((ConvertTo-Json -InputObject $answer -Depth 5 -Compress))
$out = [Console]::OpenStandardOutput()
$out.Write($bytes, 0, $bytes.Length)
$out.Flush()
`;

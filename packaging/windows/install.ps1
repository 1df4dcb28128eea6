# Untried: this has not been run on Windows.
# Gives this user a Start menu entry and the association for saved searches. The bundle stays where it is.
#   powershell -ExecutionPolicy Bypass -File install.ps1 [-Remove]
param([switch]$Remove)
$ErrorActionPreference = "Stop"

$program = Join-Path $PSScriptRoot "searchgrove-window.exe"
$shortcut = Join-Path ([Environment]::GetFolderPath("Programs")) "Searchgrove.lnk"
$extensions = "HKCU:\Software\Classes\.grove", "HKCU:\Software\Classes\.sgese"
$type = "HKCU:\Software\Classes\Searchgrove.Document"

if ($Remove) {
    Remove-Item -LiteralPath (@($shortcut, $type) + $extensions) -Recurse -ErrorAction SilentlyContinue
    "Searchgrove has left the Start menu. Its settings and your saved searches were kept."
    return
}

foreach ($extension in $extensions) { New-Item -Force -Path $extension -Value "Searchgrove.Document" | Out-Null }
New-Item -Force -Path $type -Value "Searchgrove document" | Out-Null
New-Item -Force -Path "$type\DefaultIcon" -Value "`"$program`",0" | Out-Null
New-Item -Force -Path "$type\shell\open\command" -Value "`"$program`" `"%1`"" | Out-Null

$link = (New-Object -ComObject WScript.Shell).CreateShortcut($shortcut)
$link.TargetPath = $program
$link.Description = "Ask several search engines at once and read the results as a tree of topics"
$link.Save()
"Searchgrove is in the Start menu."

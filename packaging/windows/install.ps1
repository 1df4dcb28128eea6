# Untried: this has not been run on Windows.
# Gives this user a Start menu entry and the association for saved searches. The bundle stays where it is.
#   powershell -ExecutionPolicy Bypass -File install.ps1 [-Remove]
param([switch]$Remove)
$ErrorActionPreference = "Stop"

$program = Join-Path $PSScriptRoot "searchgrove-window.exe"
$shortcut = Join-Path ([Environment]::GetFolderPath("Programs")) "Searchgrove.lnk"
$extension = "HKCU:\Software\Classes\.grove"
$type = "HKCU:\Software\Classes\Searchgrove.Search"

if ($Remove) {
    Remove-Item -LiteralPath $shortcut, $extension, $type -Recurse -ErrorAction SilentlyContinue
    "Searchgrove has left the Start menu. Its settings and your saved searches were kept."
    return
}

New-Item -Force -Path $extension -Value "Searchgrove.Search" | Out-Null
New-Item -Force -Path $type -Value "Searchgrove saved search" | Out-Null
New-Item -Force -Path "$type\DefaultIcon" -Value "`"$program`",0" | Out-Null
New-Item -Force -Path "$type\shell\open\command" -Value "`"$program`" `"%1`"" | Out-Null

$link = (New-Object -ComObject WScript.Shell).CreateShortcut($shortcut)
$link.TargetPath = $program
$link.Description = "Ask several search engines at once and read the results as a tree of topics"
$link.Save()
"Searchgrove is in the Start menu."

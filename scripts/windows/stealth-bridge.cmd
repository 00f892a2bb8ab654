@echo off
rem With no arguments, starts the service and opens the dashboard. With arguments, this is the command line.
rem A path may hold ! ^& ( ), so paths stay in quotes and out of bracketed blocks.
setlocal EnableExtensions DisableDelayedExpansion
if not exist "%~dp0python\python.exe" goto packed

"%~dp0python\python.exe" -I "%~dp0python\launch.py" %*
set status=%errorlevel%
if %status%==0 exit /b 0
if %status%==130 exit /b 130
rem Windows' code for a DLL that it cannot find, of which it may say nothing.
if %status%==-1073741515 goto broken
if not "%~1"=="" exit /b %status%

rem The window of a double-click would close on the error. A pipe or a file has no reader to wait for: that is the 7.
"%~dp0python\python.exe" -I -c "import os; os._exit(0 if os.isatty(0) and os.isatty(1) else 7)" 2>nul
if not %errorlevel%==7 pause
exit /b %status%

:packed
rem This file is shipped in code page 866, which is a Russian console's own.
chcp 866 >nul
echo Unpack the zip first: right-click it and choose "Extract All". Then open stealth-bridge in the new folder.
echo Сначала распакуйте архив: щёлкните по нему правой кнопкой и выберите "Извлечь все". Затем откройте stealth-bridge в новой папке.
goto unusable

:broken
chcp 866 >nul
echo Some of this folder's files cannot be found. Unpack the whole zip again, into a folder with no semicolon in its path.
echo Не удаётся найти часть файлов этой папки. Распакуйте весь архив заново, в папку без точки с запятой в пути.

:unusable
if "%~1"=="" pause
exit /b 1

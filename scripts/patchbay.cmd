@echo off
rem Runs an installed Patchbay on Windows.
rem
rem   JAVA_HOME            the Java to use, 17 or newer; by default, the java on PATH
rem   PATCHBAY_JAVA_OPTS   more JVM flags, which override those in jvm.options
setlocal DisableDelayedExpansion

set "PATCHBAY_JAVA="
if defined JAVA_HOME set "PATCHBAY_JAVA=%JAVA_HOME%\bin\java.exe"
if not defined JAVA_HOME for %%j in (java.exe) do set "PATCHBAY_JAVA=%%~$PATH:j"
if exist "%PATCHBAY_JAVA%" goto run
>&2 echo patchbay: found no java.exe. Install Java 17 or newer, and put it on PATH or point JAVA_HOME at it.
exit /b 1

:run
"%PATCHBAY_JAVA%" "@%~dp0..\jvm.options" "-Dpatchbay.launcher=%~f0" "-Dpatchbay.installation=%~dp0.." %PATCHBAY_JAVA_OPTS% -jar "%~dp0..\patchbay.jar" %*
exit /b %ERRORLEVEL%

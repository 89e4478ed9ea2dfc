@echo off
rem Runs Lakewright from an unpacked archive, or from a checkout after "mvn package".
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
set "JAR=%~dp0..\lib\lakewright.jar"
if exist "%~dp0..\pom.xml" set "JAR=%~dp0..\target\lib\lakewright.jar"
"%JAVA%" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dsun.misc.unsafe.memory.access=allow %LAKEWRIGHT_JAVA_OPTIONS% -jar "%JAR%" %*
exit /b %ERRORLEVEL%

@echo off
rem Runs Lakewright from an unpacked archive, or from a checkout after "mvn package".
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
set "CLASSES="
if exist "%~dp0..\runtime" set "JAVA=%~dp0..\runtime\bin\java"
if exist "%~dp0..\runtime" set CLASSES="-XX:AOTCache=%~dp0..\lib\lakewright.aot" -XX:-AOTReplayTraining
set "JAR=%~dp0..\lib\lakewright.jar"
if exist "%~dp0..\pom.xml" set "JAR=%~dp0..\target\lib\lakewright.jar"
"%JAVA%" "@%~dp0jvm.options" %CLASSES% %LAKEWRIGHT_JAVA_OPTIONS% -jar "%JAR%" %*
exit /b %ERRORLEVEL%

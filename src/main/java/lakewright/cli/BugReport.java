package lakewright.cli;

import java.io.PrintWriter;
import picocli.CommandLine;

/**
 * Reports an exception in two lines. As a lambda it would keep picocli out of the class archive.
 */
final class BugReport implements CommandLine.IExecutionExceptionHandler {
  @Override
  public int handleExecutionException(
      Exception bug, CommandLine command, CommandLine.ParseResult parsed) {
    PrintWriter err = command.getErr();
    err.println("lakewright: internal-error: " + bug);
    if (Boolean.getBoolean("trace")) {
      bug.printStackTrace(err);
    } else {
      err.println(
          "  This is a fault in Lakewright. Please report it with the output of a run with LAKEWRIGHT_JAVA_OPTIONS=-Dtrace=true.");
    }
    return 1;
  }
}

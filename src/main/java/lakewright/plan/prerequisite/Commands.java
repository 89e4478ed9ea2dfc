package lakewright.plan.prerequisite;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import lakewright.model.Environment;
import lakewright.render.Shell;

/** Shell lines that several tasks use. */
final class Commands {
  private static final int WIDTH = 90;

  private Commands() {}

  /** The start of a call to the AWS CLI, in the environment's region. */
  static String aws(Environment environment, String operation) {
    return "aws " + operation + " --region " + environment.region();
  }

  /** Each task sets it anew, as different people run them. */
  static String setDeployer(Optional<String> arn) {
    return "deployer=" + arn.map(Shell::word).orElse("ARN_OF_THE_DEPLOYING_ROLE");
  }

  /** Runs one command, whose lines these are, for each of the values. */
  static List<String> forEach(String variable, Collection<String> values, String... command) {
    List<String> lines = new ArrayList<>(wrapped("for " + variable + " in", values, "; do"));
    lines.add("  " + String.join(" \\\n    ", command));
    lines.add("done");
    return lines;
  }

  /** The values as words between a start and an end, on as many lines as they need. */
  static List<String> wrapped(String start, Collection<String> values, String end) {
    List<String> lines = new ArrayList<>();
    StringBuilder line = new StringBuilder(start);
    for (String value : values) {
      if (line.length() + value.length() > WIDTH) {
        lines.add(line + " \\");
        line = new StringBuilder("   ");
      }
      line.append(' ').append(Shell.word(value));
    }
    lines.add(line + end);
    return lines;
  }
}

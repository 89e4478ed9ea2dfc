package lakewright.cli;

import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point. */
@Command(
    name = "lakewright",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = CommandLine.ScopeType.INHERIT,
    description =
        "Turn YAML specs and sample files into everything that makes data on S3 usable from Redshift and Athena.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  lakewright generate",
      "  lakewright generate --check",
      "  lakewright inspect samples/orders",
      "",
      "Exit status: 0 fine, 1 problems found, 2 wrong usage."
    })
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    prepare(arguments);
    System.exit(run(arguments, writer(System.out), writer(System.err)));
  }

  /** What a process does once, before its first command. */
  static void prepare(String... arguments) {
    // Spares picocli its search for Groovy, and for converters of types that no option has.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    WarmUp.start(arguments);
  }

  /** Runs one command and returns its exit status. */
  public static int run(String[] arguments, PrintWriter out, PrintWriter err) {
    int status;
    try {
      status =
          commandLine(arguments)
              .setOut(out)
              .setErr(err)
              .setExpandAtFiles(false)
              .setExecutionExceptionHandler(new BugReport())
              .execute(arguments);
    } catch (OutOfMemoryError exhausted) {
      err.println("lakewright: out of memory. Allow more, as with LAKEWRIGHT_JAVA_OPTIONS=-Xmx2g.");
      status = 1;
    }
    out.flush();
    err.flush();
    return status;
  }

  /** Reading a command's annotations is slow, so only the one that is asked for is added. */
  static CommandLine commandLine(String... arguments) {
    Map<String, Class<?>> commands = new LinkedHashMap<>();
    commands.put("init", InitCommand.class);
    commands.put("add", AddCommand.class);
    commands.put("generate", GenerateCommand.class);
    commands.put("validate", ValidateCommand.class);
    commands.put("inspect", InspectCommand.class);
    commands.put("diff", DiffCommand.class);
    commands.put("plan", PlanCommand.class);
    commands.put("apply", ApplyCommand.class);
    commands.put("run", RunCommand.class);
    commands.put("unlock", UnlockCommand.class);
    commands.put("verify", VerifyCommand.class);
    commands.put("schema", SchemaCommand.class);
    commands.put("completion", CompletionCommand.class);
    if (arguments.length > 0 && commands.containsKey(arguments[0])) {
      commands.keySet().retainAll(Set.of(arguments[0]));
    }
    CommandLine main = new CommandLine(new Main());
    for (Class<?> command : commands.values()) {
      main.addSubcommand(command);
    }
    return main.setCaseInsensitiveEnumValuesAllowed(true);
  }

  static PrintWriter writer(PrintStream stream) {
    return new PrintWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8));
  }

  /** The version in the jar's manifest. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "lakewright "
            + Objects.requireNonNullElse(
                Main.class.getPackage().getImplementationVersion(), "(development)")
      };
    }
  }
}

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import lakewright.cli.Main;

/** Runs a command of Lakewright for each line of standard input, and answers with a line. */
public final class WarmJava {
  record Command(String[] arguments, Map<String, String> variables) {}

  record Outcome(int status, String printed) {}

  public static void main(String[] unused) throws Exception {
    ObjectMapper json = new ObjectMapper();
    PrintStream answers = System.out;
    BufferedReader commands =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = commands.readLine(); line != null; line = commands.readLine()) {
      answers.writeBytes(json.writeValueAsBytes(run(json.readValue(line, Command.class))));
      answers.println();
    }
  }

  private static Outcome run(Command command) throws Exception {
    Map<String, String> environment = environment();
    environment.clear();
    environment.putAll(command.variables());
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
    System.setErr(System.out);
    int status = Main.run(command.arguments(), writer(printed), writer(printed));
    // A command that fails may leave a read going, which the end of its process would have ended.
    while (isAtWork()) {
      Thread.sleep(10);
    }
    return new Outcome(status, printed.toString(StandardCharsets.UTF_8));
  }

  private static PrintWriter writer(ByteArrayOutputStream bytes) {
    return new PrintWriter(bytes, false, StandardCharsets.UTF_8);
  }

  /** The map behind the read-only one that Java shows. */
  @SuppressWarnings("unchecked")
  private static Map<String, String> environment() throws ReflectiveOperationException {
    Field map = System.getenv().getClass().getDeclaredField("m");
    map.setAccessible(true);
    return (Map<String, String>) map.get(System.getenv());
  }

  private static boolean isAtWork() {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Arrays::stream)
        .anyMatch(frame -> frame.getClassName().startsWith("lakewright."));
  }
}

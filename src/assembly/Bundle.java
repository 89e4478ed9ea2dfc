import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Turns the plain archive into the bundle: adds a trimmed copy of the Java that runs this program,
 * and the classes that a run loads. {@code mvn package -Pbundle} calls it with the version.
 */
final class Bundle {
  /** What jdeps finds in the jars. */
  private static final String MODULES =
      "java.base,java.desktop,java.management,java.scripting,java.sql,jdk.unsupported";

  private static final Path WORK = Path.of("target/bundle");

  private Bundle() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    String name = "lakewright-" + arguments[0];
    Path home = WORK.resolve(name);
    emptyWorkFolder();
    run("tar", "-xzf", "target/" + name + ".tar.gz", "-C", WORK);
    run(
        Path.of(System.getProperty("java.home"), "bin", "jlink"),
        "--add-modules=" + MODULES,
        "--no-header-files",
        "--no-man-pages",
        "--output=" + home.resolve("runtime"));

    recordClasses(home);
    // Java uses the recorded classes only while each jar has its time, which tar keeps.
    run("tar", "-czf", "target/" + name + "-" + platform() + ".tar.gz", "-C", WORK, name);
  }

  private static void recordClasses(Path home) throws IOException, InterruptedException {
    run(
        home.resolve("runtime/bin/java"),
        "@" + home.resolve("bin/jvm.options"),
        "-XX:AOTCacheOutput=" + home.resolve("lib/lakewright.aot"),
        "-XX:+UnlockDiagnosticVMOptions",
        // Profiles serve the optimising compiler. With the quick one, replaying them only takes
        // time.
        "-XX:-AOTRecordTraining",
        // Machine code would tie the bundle to the processor that built it.
        "-XX:-AOTAdapterCaching",
        // On one thread, because the JDK's lambdas that threads link at once are missed.
        "-Djava.util.concurrent.ForkJoinPool.common.parallelism=0",
        "-cp",
        home.resolve("lib/lakewright.jar"),
        "lakewright.cli.Rehearsal",
        home.resolve("specs"),
        WORK.resolve("rehearsal"));
    if (!Files.isRegularFile(home.resolve("lib/lakewright.aot"))) {
      throw new IllegalStateException("Java recorded no classes");
    }
  }

  /** As "linux-aarch64". */
  private static String platform() {
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT).split(" ", 2)[0];
    return system + "-" + System.getProperty("os.arch");
  }

  private static void emptyWorkFolder() throws IOException {
    try (Stream<Path> files = Files.walk(Files.createDirectories(WORK))) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
    Files.createDirectory(WORK);
  }

  private static void run(Object... command) throws IOException, InterruptedException {
    List<String> words = Stream.of(command).map(Object::toString).toList();
    if (new ProcessBuilder(words).inheritIO().start().waitFor() != 0) {
      throw new IllegalStateException(String.join(" ", words) + " failed");
    }
  }
}

package lakewright.survey;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Reads several tables at once. */
public final class Surveys {
  private static final int TABLES_AT_ONCE = 8;

  private Surveys() {}

  /** More threads than cores, because S3 keeps each of them waiting. */
  public static List<Survey.Found> inParallel(
      List<Table> tables, Function<Table, List<Survey.Found>> read) {
    ExecutorService threads = Executors.newFixedThreadPool(TABLES_AT_ONCE);
    try {
      List<CompletableFuture<List<Survey.Found>>> pending =
          tables.stream()
              .map(table -> CompletableFuture.supplyAsync(() -> read.apply(table), threads))
              .toList();
      return pending.stream().flatMap(result -> result.join().stream()).toList();
    } catch (CompletionException failure) {
      throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
    } finally {
      threads.shutdownNow();
    }
  }
}

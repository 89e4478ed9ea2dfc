package lakewright.types;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lakewright.testing.Approved;
import org.junit.jupiter.api.Test;

/** Keeps the table in docs/types.md true. With -Dapprove=true it rewrites the table. */
class TypeTableTest {
  private static final Path PAGE = Path.of("docs/types.md");
  private static final String START = "<!-- type table -->\n";
  private static final String END = "<!-- end of type table -->";

  @Test
  void thePageSaysWhatTheCodeDoes() throws IOException {
    String page = Files.readString(PAGE);
    String current =
        page.substring(0, page.indexOf(START))
            + START
            + table()
            + page.substring(page.indexOf(END));
    Approved.verifyFile(PAGE, current);
  }

  private static String table() {
    List<DataType> types = TypeExamples.leaves();
    Stream.of(
            "list<string>",
            "repeated<int32>",
            "list<list<int32>>",
            "map<string,int64>",
            "struct<Id:int32,at:date>",
            "struct<\"zip-code\":int32>")
        .map(TypeText::read)
        .forEach(types::add);
    StringBuilder table =
        new StringBuilder(
            "| In the files | Athena | Redshift external table | Redshift COPY | Iceberg | Notes |\n|---|---|---|---|---|---|\n");
    for (DataType type : types) {
      List<Verdict> verdicts =
          List.of(
              AthenaTypes.of(type),
              SpectrumTypes.of(type, 256, false),
              CopyTypes.of(type, 256),
              IcebergTypes.of(type));
      table.append("| `").append(type).append("` | ");
      verdicts.forEach(verdict -> table.append(cell(verdict)).append(" | "));
      table.append(
          verdicts.stream()
              .map(Verdict::note)
              .filter(note -> !note.isEmpty())
              .distinct()
              .collect(Collectors.joining("; ")));
      table.append(" |\n");
    }
    return table.toString();
  }

  private static String cell(Verdict verdict) {
    if (!verdict.isSupported()) {
      return "none (`" + verdict.setting() + "`)";
    }
    String mark =
        verdict.isUnconfirmed()
            ? " (unconfirmed)"
            : verdict.fit() == Verdict.Fit.CONVERTED ? " (converted)" : "";
    return "`" + verdict.type() + "`" + mark;
  }
}

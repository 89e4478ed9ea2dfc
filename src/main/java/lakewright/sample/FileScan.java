package lakewright.sample;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import lakewright.sample.Footer.Chunk;
import lakewright.sample.Sample.Column;
import lakewright.sample.Sample.Trait;
import lakewright.sample.SchemaTree.FileColumn;

/** What one file shows. */
record FileScan(List<Column> columns, Set<Trait> traits) {

  static FileScan of(
      SampleFile file, String shownAs, Predicate<String> measured, LongConsumer passed)
      throws IOException {
    FileWindow window = new FileWindow(file);
    Footer footer = Footer.read(window, measured);
    Pages pages = new Pages(window, passed);
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    traits.addAll(footer.traits());
    if (footer.firstDataPage() != 0 && pages.isVersion2(footer.firstDataPage())) {
      traits.add(Trait.VERSION_2_ENCODING);
    }
    long[] longest = new long[footer.columns().size()];
    for (Chunk chunk : footer.chunks()) {
      boolean optional = footer.columns().get(chunk.column()).optional();
      longest[chunk.column()] = Math.max(longest[chunk.column()], pages.longest(chunk, optional));
    }
    List<Column> columns = new ArrayList<>(longest.length);
    for (FileColumn column : footer.columns()) {
      long bytes = footer.isMeasured(column) ? longest[columns.size()] : Column.UNMEASURED;
      columns.add(new Column(column.name(), column.type(), true, bytes, shownAs));
    }
    return new FileScan(columns, traits);
  }
}

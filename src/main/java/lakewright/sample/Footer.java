package lakewright.sample;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lakewright.sample.Sample.Trait;
import lakewright.sample.SchemaTree.FileColumn;
import lakewright.types.DataType;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TField;
import shaded.parquet.org.apache.thrift.protocol.TProtocol;
import shaded.parquet.org.apache.thrift.protocol.TProtocolUtil;

/**
 * What a file's footer says. It is read one column chunk at a time, keeping only what is needed.
 */
final class Footer {
  // Thrift's types, whose class Parquet leaves out of its copy.
  private static final byte STOP = 0;
  private static final byte STRUCT = 12;
  private static final byte LIST = 15;

  // Field numbers in parquet.thrift.
  private static final int FILE_SCHEMA = 2;
  private static final int FILE_ROW_GROUPS = 4;
  private static final int FILE_ENCRYPTION = 8;
  private static final int ROW_GROUP_COLUMNS = 1;

  /**
   * The pages of one column in one row group.
   *
   * @param column its index among the file's columns
   */
  record Chunk(
      int column, long start, long values, CompressionCodec codec, boolean onlyDictionary) {}

  private final Predicate<String> measured;
  private final boolean schemaOnly;
  private final List<Chunk> chunks = new ArrayList<>();
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private final BitSet unsignedLeaves = new BitSet();
  private List<FileColumn> columns = List.of();
  private @Nullable Integer[] measuredColumnOfLeaf = new Integer[0];
  private long firstDataPage;

  private Footer(Predicate<String> measured, boolean schemaOnly) {
    this.measured = measured;
    this.schemaOnly = schemaOnly;
  }

  /**
   * With schemaOnly it stops before the row groups, unless a column's type depends on its values.
   */
  static Footer read(FileWindow file, Predicate<String> measured, boolean schemaOnly)
      throws IOException {
    int length = FileSignature.footerLength(file);
    Footer footer = new Footer(measured, schemaOnly);
    synchronized (Limits.turnFor(length)) {
      ByteBuffer bytes = file.read(file.size() - FileSignature.TRAILER_BYTES - length, length);
      try {
        footer.readFields(new ThriftBytes(bytes.array(), bytes.arrayOffset(), length).protocol());
      } catch (TException | RuntimeException undecodable) {
        throw BadFile.damaged("its footer cannot be decoded");
      }
    }
    if (footer.columns.isEmpty()) {
      throw BadFile.damaged("it has no columns");
    }
    return footer;
  }

  List<FileColumn> columns() {
    return columns;
  }

  boolean isMeasured(FileColumn column) {
    return column.leaf() < measuredColumnOfLeaf.length
        && !column.type().isNested()
        && measuredColumnOfLeaf[column.leaf()] != null;
  }

  /** The chunks of the measured columns. */
  List<Chunk> chunks() {
    return chunks;
  }

  Set<Trait> traits() {
    return traits;
  }

  /** Where the first page of values starts, or 0 in a file without any. */
  long firstDataPage() {
    return firstDataPage;
  }

  private void readFields(TProtocol in) throws TException, BadFile {
    in.readStructBegin();
    for (TField field = in.readFieldBegin(); field.type != STOP; field = in.readFieldBegin()) {
      if (field.id == FILE_SCHEMA && field.type == LIST && columns.isEmpty()) {
        readSchema(in);
        if (schemaOnly && unsignedLeaves.isEmpty()) {
          return;
        }
      } else if (field.id == FILE_ROW_GROUPS && field.type == LIST) {
        for (int left = in.readListBegin().size; left > 0; left--) {
          readRowGroup(in);
        }
      } else if (field.id == FILE_ENCRYPTION && field.type == STRUCT) {
        throw FileSignature.encrypted();
      } else {
        TProtocolUtil.skip(in, field.type);
      }
    }
  }

  private void readSchema(TProtocol in) throws TException, BadFile {
    int size = in.readListBegin().size;
    if (size - 1 > Limits.FIELDS) {
      throw BadFile.beyondLimit("a schema", Limits.FIELDS, "fields");
    }
    List<SchemaElement> elements = new ArrayList<>(size);
    while (elements.size() < size) {
      SchemaElement element = new SchemaElement();
      element.read(in);
      elements.add(element);
    }
    SchemaTree tree = new SchemaTree(elements);
    columns = tree.columns();
    measuredColumnOfLeaf = new Integer[tree.leaves()];
    for (int i = 0; i < columns.size(); i++) {
      FileColumn column = columns.get(i);
      unsignedLeaves.set(column.leaf(), column.type() == DataType.Primitive.UINT32);
      if ((column.type().isText() || column.type().isBinary()) && measured.test(column.name())) {
        measuredColumnOfLeaf[column.leaf()] = i;
      }
    }
  }

  private void readRowGroup(TProtocol in) throws TException, BadFile {
    in.readStructBegin();
    for (TField field = in.readFieldBegin(); field.type != STOP; field = in.readFieldBegin()) {
      if (field.id != ROW_GROUP_COLUMNS || field.type != LIST) {
        TProtocolUtil.skip(in, field.type);
        continue;
      }
      if (in.readListBegin().size != measuredColumnOfLeaf.length) {
        throw BadFile.damaged("its row groups do not match its schema");
      }
      for (int leaf = 0; leaf < measuredColumnOfLeaf.length; leaf++) {
        ColumnChunk chunk = new ColumnChunk();
        chunk.read(in);
        if (chunk.isSetCrypto_metadata()) {
          throw FileSignature.encrypted();
        }
        if (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty()) {
          throw new BadFile(
              BadFile.Kind.NOT_PARQUET, "is a summary of other files and holds no rows");
        }
        note(chunk.getMeta_data(), measuredColumnOfLeaf[leaf]);
        if (unsignedLeaves.get(leaf) && usesTopBit(chunk.getMeta_data().getStatistics())) {
          traits.add(Trait.LARGE_UNSIGNED);
        }
      }
    }
    in.readStructEnd();
  }

  private void note(ColumnMetaData chunk, @Nullable Integer column) {
    if (chunk.getNum_values() <= 0) {
      return;
    }
    CompressionCodec codec = chunk.getCodec();
    if (!Codecs.isListedByRedshift(codec)) {
      traits.add(Trait.UNLISTED_CODEC);
    }
    for (Encoding encoding : chunk.getEncodings()) {
      if (encoding == Encoding.DELTA_BINARY_PACKED
          || encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY
          || encoding == Encoding.DELTA_BYTE_ARRAY
          || encoding == Encoding.BYTE_STREAM_SPLIT) {
        traits.add(Trait.VERSION_2_ENCODING);
      }
    }
    long data = chunk.getData_page_offset();
    firstDataPage = firstDataPage == 0 ? data : firstDataPage;
    if (column != null) {
      // Some writers give 0 for a dictionary that is not there.
      long dictionary = chunk.getDictionary_page_offset();
      long start = dictionary > 0 && dictionary < data ? dictionary : data;
      chunks.add(new Chunk(column, start, chunk.getNum_values(), codec, onlyDictionary(chunk)));
    }
  }

  /** Old writers order the bounds as signed numbers, so either bound may be the large one. */
  private static boolean usesTopBit(@Nullable Statistics bounds) {
    return bounds != null
        && Stream.of(bounds.getMax_value(), bounds.getMin())
            .anyMatch(
                bytes ->
                    bytes != null && bytes.length == Integer.BYTES && bytes[Integer.BYTES - 1] < 0);
  }

  private static boolean onlyDictionary(ColumnMetaData chunk) {
    if (chunk.getEncoding_statsSize() == 0) {
      return false;
    }
    for (PageEncodingStats pages : chunk.getEncoding_stats()) {
      if (pages.getPage_type() != PageType.DICTIONARY_PAGE
          && !PageValues.pointsIntoDictionary(pages.getEncoding())) {
        return false;
      }
    }
    return true;
  }
}

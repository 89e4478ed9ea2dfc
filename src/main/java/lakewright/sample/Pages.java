package lakewright.sample;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.LongConsumer;
import lakewright.sample.Footer.Chunk;
import lakewright.support.LargeBuffers;
import lakewright.types.Lengths;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import shaded.parquet.org.apache.thrift.TException;

/**
 * Walks the pages of a file, holding one at a time. ParquetFileReader would load a whole column
 * chunk, which can be larger than the heap and is too much to fetch from S3.
 */
final class Pages {
  private static final int USUAL_HEADER_BYTES = 1024;

  /** The bytes that a value's length and level can add to a page. */
  private static final int MOST_OVERHEAD = 16;

  private record Page(PageHeader header, long body) {
    long end() {
      return body + header.getCompressed_page_size();
    }

    /** How many of the chunk's values it holds, nulls included. A dictionary holds none. */
    int rows() {
      if (header.isSetData_page_header()) {
        return header.getData_page_header().getNum_values();
      }
      return header.isSetData_page_header_v2()
          ? header.getData_page_header_v2().getNum_values()
          : 0;
    }

    /** Whether it holds values themselves, and not their places in the dictionary. */
    boolean holdsValues() {
      if (header.isSetData_page_header()) {
        return !PageValues.pointsIntoDictionary(header.getData_page_header().getEncoding());
      }
      return header.isSetData_page_header_v2()
          ? !PageValues.pointsIntoDictionary(header.getData_page_header_v2().getEncoding())
          : header.isSetDictionary_page_header();
    }
  }

  private final FileWindow file;
  private final LongConsumer passed;
  private final Codecs codecs = new Codecs();
  private long walked;

  /** Reports the size of each page that it reads or skips. */
  Pages(FileWindow file, LongConsumer passed) {
    this.file = file;
    this.passed = passed;
  }

  /** Footers do not say which version their pages have. */
  boolean isVersion2(long firstDataPage) throws IOException {
    Page page = pageAt(firstDataPage);
    return (page.header.isSetDictionary_page_header() ? pageAt(page.end()) : page)
        .header.isSetData_page_header_v2();
  }

  /** Stops early once it has read this many bytes. */
  long longest(Chunk chunk, boolean optional, long allowance) throws IOException {
    long longest = 0;
    long offset = chunk.start();
    long start = file.fetched();
    for (long left = chunk.values(); left > 0 && file.fetched() - start <= allowance; ) {
      Page page = pageAt(offset);
      // Chunks that point at the same pages could otherwise take quadratic time.
      walked += page.end() - offset;
      if (walked > file.size()) {
        throw BadFile.damaged("its pages overlap or run past its end");
      }
      left =
          chunk.onlyDictionary() && page.header.isSetDictionary_page_header()
              ? 0
              : left - page.rows();
      if (page.holdsValues()) {
        longest = Math.max(longest, measure(page, chunk.codec(), optional));
      }
      passed.accept(page.end() - offset);
      offset = page.end();
    }
    return longest;
  }

  private long measure(Page page, CompressionCodec codec, boolean optional) throws IOException {
    int stored = page.header.getCompressed_page_size();
    int size = Math.max(stored, page.header.getUncompressed_page_size());
    if (size > Limits.PAGE_BYTES) {
      return averageLength(page);
    }
    // Delta encoding expands each length to a long, however small the page.
    return LargeBuffers.use(
        Math.max(size, (long) page.rows() * Long.BYTES),
        () -> {
          ByteBuffer body = file.read(page.body, stored);
          try {
            return decode(page.header, body, codec, optional);
          } catch (BadFile explained) {
            throw explained;
          } catch (IOException | RuntimeException undecodable) {
            throw BadFile.damaged("the page at byte " + page.body + " cannot be decoded");
          }
        });
  }

  /**
   * pyarrow closes a page only every 1,024 values, so documents and images make pages too large to
   * expand. Their average length is enough when it already rules out a VARCHAR.
   */
  private static long averageLength(Page page) throws BadFile {
    PageHeader header = page.header;
    int values =
        header.isSetDictionary_page_header()
            ? header.getDictionary_page_header().getNum_values()
            : page.rows();
    long average = values <= 0 ? 0 : header.getUncompressed_page_size() / values - MOST_OVERHEAD;
    if (average <= Lengths.MAX) {
      throw BadFile.beyondLimit("a page", Limits.PAGE_BYTES / Limits.MEGABYTE, "MB");
    }
    return average;
  }

  private long decode(PageHeader header, ByteBuffer body, CompressionCodec codec, boolean optional)
      throws IOException {
    int size = header.getUncompressed_page_size();
    if (header.isSetData_page_header_v2()) {
      DataPageHeaderV2 data = header.getData_page_header_v2();
      int levels =
          data.getRepetition_levels_byte_length() + data.getDefinition_levels_byte_length();
      CompressionCodec used = data.isIs_compressed() ? codec : CompressionCodec.UNCOMPRESSED;
      return PageValues.longest(
          data.getEncoding(), codecs.expand(used, body.position(levels), size - levels));
    }
    ByteBuffer values = codecs.expand(codec, body, size);
    if (!header.isSetData_page_header()) {
      return PageValues.longest(Encoding.PLAIN, values);
    }
    DataPageHeader data = header.getData_page_header();
    if (optional) {
      int levels =
          data.getDefinition_level_encoding() == Encoding.BIT_PACKED
              ? (data.getNum_values() + 7) / Byte.SIZE
              : values.getInt();
      values.position(values.position() + levels);
    }
    return PageValues.longest(data.getEncoding(), values);
  }

  /** A header does not give its own length, and old writers put whole values in its statistics. */
  private Page pageAt(long offset) throws IOException {
    for (int tried = USUAL_HEADER_BYTES; ; tried *= 16) {
      int length = (int) Math.min(tried, file.size() - offset);
      ThriftBytes bytes = new ThriftBytes(file.read(offset, length));
      PageHeader header = new PageHeader();
      try {
        header.read(bytes.protocol());
      } catch (TException | RuntimeException undecodable) {
        if (length == tried && tried < Limits.PAGE_HEADER_BYTES) {
          continue;
        }
        throw BadFile.damaged("there is no page at byte " + offset);
      }
      if (header.getCompressed_page_size() < 0) {
        throw BadFile.damaged("the page at byte " + offset + " has a negative size");
      }
      return new Page(header, offset + bytes.consumed());
    }
  }
}

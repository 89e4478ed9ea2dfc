package lakewright.sample;

import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lzo.LzoCompressor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import lakewright.testing.ParquetFiles;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Files with many small pages, and the means to tamper with them. */
final class PageFiles {
  static final int LONGEST = 400;

  private PageFiles() {}

  /** The longest value comes late, after the dictionary of "text" has overflowed. */
  static Path write(
      Path file, CompressionCodecName codec, WriterVersion version, boolean dictionary) {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (int i = 0; i < 400; i++) {
      String text =
          "é".repeat(i == 333 ? LONGEST / 2 : i == 332 ? 150 : 1) + (i == 333 || i < 50 ? "" : i);
      rows.add(
          i % 7 == 0 ? Map.of("code", "a") : Map.of("text", text, "code", i == 100 ? "abc" : "ab"));
    }
    return ParquetFiles.write(
        file,
        ParquetFiles.schema(
            "optional group g { optional int32 a; optional int32 b; } optional binary text (STRING); required binary code; optional binary none (STRING);"),
        rows,
        options ->
            options
                .withCompressionCodec(codec)
                .withWriterVersion(version)
                .withDictionaryEncoding(dictionary)
                .withDictionaryPageSize(600)
                .withPageRowCountLimit(40)
                .withMinRowCountForPageSizeCheck(10)
                .withRowGroupRowCountLimit(200));
  }

  static byte[] withFooter(byte[] body, FileMetaData footer) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(body);
    Util.writeFileMetaData(footer, out);
    out.write(trailer(out.size() - body.length));
    return out.toByteArray();
  }

  static byte[] trailer(int footerLength) {
    return ByteBuffer.allocate(8)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(footerLength)
        .put("PAR1".getBytes(StandardCharsets.US_ASCII))
        .array();
  }

  static FileMetaData footer(byte[] file) throws IOException {
    int length = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(file.length - 8);
    return Util.readFileMetaData(new ByteArrayInputStream(file, file.length - 8 - length, length));
  }

  static ByteBuffer compress(byte[] page, boolean lzo, boolean hadoopFrames) {
    Compressor codec = lzo ? new LzoCompressor() : new Lz4Compressor();
    ByteBuffer out =
        ByteBuffer.allocate(codec.maxCompressedLength(page.length) + 8)
            .position(hadoopFrames ? 8 : 0);
    codec.compress(ByteBuffer.wrap(page), out);
    return hadoopFrames ? out.flip().putInt(0, page.length).putInt(4, out.limit() - 8) : out.flip();
  }
}

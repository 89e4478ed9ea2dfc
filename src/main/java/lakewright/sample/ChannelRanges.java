package lakewright.sample;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** An open file on disk, where a read costs little more than its bytes. */
record ChannelRanges(FileChannel channel) implements SampleFile.Ranges {
  // The JDK copies through a native buffer as large as each read, and keeps that buffer.
  private static final int LARGEST_READ = 1 << 20;

  @Override
  public byte[] read(long offset, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    while (bytes.position() < length) {
      bytes.limit(Math.min(length, bytes.position() + LARGEST_READ));
      if (channel.read(bytes, offset + bytes.position()) < 0) {
        throw new EOFException("it changed while it was read");
      }
    }
    return bytes.array();
  }

  @Override
  public int smallestRead() {
    return 4 * 1024;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}

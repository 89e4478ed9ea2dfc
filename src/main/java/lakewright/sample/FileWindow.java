package lakewright.sample;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads parts of a file through one buffer, so that neighbouring parts take a single read. */
final class FileWindow {
  private final SampleFile.Ranges file;
  private final long size;
  private byte[] held = new byte[0];
  private long heldFrom;
  private long fetched;

  FileWindow(SampleFile.Ranges file, long size) {
    this.file = file;
    this.size = size;
  }

  long size() {
    return size;
  }

  /** How many bytes have been read from the file. */
  long fetched() {
    return fetched;
  }

  /** The bytes from index 0, little-endian, over an array that is never changed. */
  ByteBuffer read(long offset, int length) throws IOException {
    if (offset < 0 || length < 0 || offset > size - length) {
      throw BadFile.damaged("it points to bytes that it does not have");
    }
    if (length > file.smallestRead()) {
      fetched += length;
      return ByteBuffer.wrap(file.read(offset, length)).order(ByteOrder.LITTLE_ENDIAN);
    }
    if (offset < heldFrom || offset + length > heldFrom + held.length) {
      heldFrom = Math.max(0, Math.min(offset, size - file.smallestRead()));
      held = file.read(heldFrom, (int) Math.min(file.smallestRead(), size));
      fetched += held.length;
    }
    return ByteBuffer.wrap(held, (int) (offset - heldFrom), length)
        .slice()
        .order(ByteOrder.LITTLE_ENDIAN);
  }
}

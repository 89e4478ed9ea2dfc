package lakewright.sample;

import java.nio.ByteBuffer;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TProtocol;
import shaded.parquet.org.apache.thrift.transport.TTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/**
 * Lets Parquet's decoders read an array in place. Through a stream, as Parquet offers it, they copy
 * each byte on its own.
 */
final class ThriftBytes extends TTransport {
  private final byte[] bytes;
  private final int start;
  private final int end;
  private int position;

  ThriftBytes(ByteBuffer content) {
    bytes = content.array();
    start = content.arrayOffset() + content.position();
    end = start + content.remaining();
    position = start;
  }

  /** With the size as the limit, a damaged length fails before it is allocated. */
  TProtocol protocol() {
    return new TCompactProtocol(this, end - start, end - start) {
      // The most frequent call by far, which would itself make four to this transport.
      @Override
      public byte readByte() throws TTransportException {
        ThriftBytes.this.checkReadBytesAvailable(1);
        return bytes[position++];
      }
    };
  }

  int consumed() {
    return position - start;
  }

  @Override
  public byte[] getBuffer() {
    return bytes;
  }

  @Override
  public int getBufferPosition() {
    return position;
  }

  @Override
  public int getBytesRemainingInBuffer() {
    return end - position;
  }

  @Override
  public void consumeBuffer(int length) {
    position += length;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws TTransportException {
    checkReadBytesAvailable(length);
    System.arraycopy(bytes, position, target, offset, length);
    position += length;
    return length;
  }

  @Override
  public void checkReadBytesAvailable(long length) throws TTransportException {
    if (length < 0 || length > end - position) {
      throw new TTransportException(TTransportException.END_OF_FILE);
    }
  }

  @Override
  public TConfiguration getConfiguration() {
    return TConfiguration.DEFAULT;
  }

  @Override
  public void write(byte[] source, int offset, int length) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public void open() {}

  @Override
  public void close() {}

  @Override
  public void updateKnownMessageSize(long size) {}

  @Override
  public void resetMessageSizeAndConsumedBytes(long size) {}
}

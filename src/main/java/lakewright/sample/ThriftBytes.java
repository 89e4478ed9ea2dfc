package lakewright.sample;

import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TProtocol;
import shaded.parquet.org.apache.thrift.transport.TTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/**
 * Feeds Thrift from an array. Unlike Parquet's own stream, it knows how many bytes are left, so a
 * damaged length fails before anything is allocated for it.
 */
final class ThriftBytes extends TTransport {
  private final byte[] bytes;
  private final int end;
  private int position;

  ThriftBytes(byte[] bytes, int start, int length) {
    this.bytes = bytes;
    this.position = start;
    this.end = start + length;
  }

  TProtocol protocol() {
    return new TCompactProtocol(this, end - position, Math.min(end - position, 2 * Limits.FIELDS));
  }

  @Override
  public int read(byte[] into, int offset, int length) throws TTransportException {
    checkReadBytesAvailable(length);
    System.arraycopy(bytes, position, into, offset, length);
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
  public TConfiguration getConfiguration() {
    return TConfiguration.DEFAULT;
  }

  @Override
  public void write(byte[] from, int offset, int length) {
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

package dev.patchbay.testing;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.TreeMap;

/** The status and headers of an HTTP/1.1 response, which say how to read its body. */
record ResponseHead(int status, Map<String, String> headers) {
  static ResponseHead read(InputStream in) throws IOException {
    int status = Integer.parseInt(readLine(in).split(" ", 3)[1]);
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String line = readLine(in); !line.isEmpty(); line = readLine(in)) {
      String[] header = line.split(":", 2);
      headers.merge(header[0], header[1].strip(), (first, second) -> first + ", " + second);
    }
    return new ResponseHead(status, headers);
  }

  boolean hasType(String mediaType) {
    return headers.getOrDefault("Content-Type", "").startsWith(mediaType);
  }

  InputStream body(InputStream in) throws IOException {
    if (headers.containsKey("Transfer-Encoding")) {
      return new Chunks(in);
    }
    String length = status == 204 ? "0" : headers.get("Content-Length");
    return length == null ? in : new ByteArrayInputStream(in.readNBytes(Integer.parseInt(length)));
  }

  private static String readLine(InputStream in) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        throw new EOFException("The connection closed before the response was complete");
      }
      line.append((char) next);
    }
    return line.toString().strip();
  }

  private static final class Chunks extends InputStream {
    private final InputStream in;
    private ByteArrayInputStream chunk = new ByteArrayInputStream(new byte[0]);
    private boolean sawLast;

    Chunks(InputStream in) {
      this.in = in;
    }

    @Override
    public int read() throws IOException {
      return currentChunk().read();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      return currentChunk().read(buffer, offset, length);
    }

    private InputStream currentChunk() throws IOException {
      if (chunk.available() == 0 && !sawLast) {
        int size = Integer.parseInt(readLine(in), 16);
        chunk = new ByteArrayInputStream(in.readNBytes(size));
        readLine(in);
        sawLast = size == 0;
      }
      return chunk;
    }
  }
}

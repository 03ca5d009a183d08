package dev.patchbay.library;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.txt.UniversalEncodingDetector;

/** Reads a text file in the encoding that it was saved in. */
final class Encodings {
  private Encodings() {}

  static String decode(byte[] bytes) {
    UniversalEncodingDetector detector = new UniversalEncodingDetector();
    // The first character beyond ASCII may be the last of the file.
    detector.setMarkLimit(bytes.length);
    Metadata westernText = new Metadata();
    westernText.set(Metadata.CONTENT_TYPE, "text/plain; charset=windows-1252");
    try {
      Charset charset = detector.detect(new ByteArrayInputStream(bytes), westernText);
      if (charset == null) {
        throw new Refusal("It is not text in a known encoding. Save it as UTF-8.");
      }
      return new String(bytes, charset).replaceFirst("^\uFEFF", "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

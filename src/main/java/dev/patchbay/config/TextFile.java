package dev.patchbay.config;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads a config file, or a file that one names. */
final class TextFile {
  private static final int MAX_BYTES = 64 * 1024 * 1024;

  private TextFile() {}

  static String read(Path file) {
    return decode(file.toString(), bytes(file));
  }

  static byte[] bytes(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new ConfigException(file + ": the file is larger than 64 MiB. Check the path.");
      }
      return bytes;
    } catch (NoSuchFileException e) {
      throw new ConfigException(file + ": there is no such file. Check the path.");
    } catch (IOException e) {
      throw new ConfigException(file + ": the file cannot be read (" + e + "). Check the path.");
    }
  }

  static String decode(String file, byte[] bytes) {
    try {
      String text = StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return text.replaceFirst("^\uFEFF", "");
    } catch (CharacterCodingException e) {
      throw new ConfigException(file + ": the file is in another encoding. Save it as UTF-8.");
    }
  }
}

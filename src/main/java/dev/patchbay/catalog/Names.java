package dev.patchbay.catalog;

import dev.patchbay.config.Appearance;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.protocol.ListKind;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.zip.CRC32;

/** Spells the names that clients see: {@code prefix__name}, in letters, digits, _ and -. */
public final class Names {
  private static final String SEPARATOR = "__";
  private static final int HASH_LENGTH = 6;

  /** When a name must be cut the prefix gives way first, but no further than this. */
  private static final int KEPT_OF_PREFIX = 6;

  private Names() {}

  /** Whether the server could turn out to own the name. */
  public static boolean mayBelongTo(ServerConfig server, ListKind kind, String name) {
    Appearance appearance = server.appearance();
    return mayHavePrefix(prefixOf(server, kind), name)
        || appearance.aliases().stream().anyMatch(name::startsWith)
        || appearance.overrides().values().stream().anyMatch(tool -> name.equals(tool.name()));
  }

  static String prefixOf(ServerConfig server, ListKind kind) {
    return kind == ListKind.PROMPTS && !server.appearance().prefixesPrompts()
        ? ""
        : server.prefix();
  }

  /** The pattern that stands for all that a server has. */
  public static String everyNameOf(ServerConfig server) {
    return clean(server.prefix().isEmpty() ? server.name() : server.prefix()) + SEPARATOR + "*";
  }

  private static boolean mayHavePrefix(String prefix, String name) {
    String clean = clean(prefix);
    int separator = name.indexOf(SEPARATOR, Math.min(KEPT_OF_PREFIX, clean.length()));
    return prefix.isEmpty()
        || name.startsWith(clean + SEPARATOR)
        || (separator >= KEPT_OF_PREFIX && clean.startsWith(name.substring(0, separator)));
  }

  static String plain(String prefix, String name) {
    return prefix.isEmpty() ? clean(name) : clean(prefix) + SEPARATOR + clean(name);
  }

  /** A name that fits, and is told apart by a hash that depends on {@code identity} alone. */
  static String hashed(String prefix, String name, String identity, int maxLength) {
    int room = maxLength - 1 - HASH_LENGTH;
    int roomForPrefix = Math.max(KEPT_OF_PREFIX, room - SEPARATOR.length() - name.length());
    return cut(plain(cut(clean(prefix), roomForPrefix), name), room) + "_" + hash(identity);
  }

  /** A server's name, fit to be the host of a URI and still its own. */
  static String host(String server) {
    return server.matches("[a-z0-9_-]+") ? server : clean(server) + "-" + hash(server);
  }

  static String clean(String text) {
    char[] characters = text.toCharArray();
    for (int i = 0; i < characters.length; i++) {
      char c = characters[i];
      characters[i] = c == '-' || (c < 128 && Character.isLetterOrDigit(c)) ? c : '_';
    }
    return new String(characters);
  }

  private static String cut(String text, int length) {
    return text.substring(0, Math.min(length, text.length()));
  }

  private static String hash(String identity) {
    CRC32 checksum = new CRC32();
    checksum.update(identity.getBytes(StandardCharsets.UTF_8));
    return HexFormat.of().toHexDigits(checksum.getValue(), HASH_LENGTH);
  }
}

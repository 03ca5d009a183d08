package dev.patchbay.protocol;

import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The two ends of a message that is too large or too broken to read. Its id nearly always stands at
 * one of them, and with the id one call can fail at once, instead of at its timeout.
 */
public record Remnant(String head, String tail) {
  private static final int KEPT = 256;

  private static final String VERSION = "\\s*\"jsonrpc\"\\s*:\\s*\"2\\.0\"\\s*";
  private static final String METHOD = "\\s*\"method\"\\s*:\\s*\"[^\"]*\"\\s*";
  private static final String ID = "\\s*\"id\"\\s*:\\s*(0|-?[1-9]\\d*|\"[ !#-\\[\\]-~]*\")\\s*";
  private static final String START = "^\\s*\\{";
  private static final Pattern LEADING_ID =
      Pattern.compile(START + "(?:" + VERSION + ",|" + METHOD + ",)*" + ID + ",");
  private static final Pattern TRAILING_ID =
      Pattern.compile("," + ID + "(?:," + VERSION + "|," + METHOD + ")*}\\s*$");
  private static final Pattern RESPONSE =
      Pattern.compile(START + "(?:" + VERSION + ",|" + ID + ",)*\\s*\"(?:result|error)\"");

  public static Remnant of(byte[] bytes) {
    int kept = Math.min(KEPT, bytes.length);
    return new Remnant(
        new String(bytes, 0, kept, StandardCharsets.ISO_8859_1),
        new String(bytes, bytes.length - kept, kept, StandardCharsets.ISO_8859_1));
  }

  Remnant followedBy(Remnant next) {
    String start = head + next.head;
    String end = tail + next.tail;
    return new Remnant(
        start.substring(0, Math.min(KEPT, start.length())),
        end.substring(Math.max(0, end.length() - KEPT)));
  }

  public boolean isResponse() {
    return RESPONSE.matcher(head).find();
  }

  public @Nullable Json id() {
    Matcher leading = LEADING_ID.matcher(head);
    if (leading.find()) {
      return Slice.ascii(leading.group(1));
    }
    Matcher trailing = TRAILING_ID.matcher(tail);
    return trailing.find() ? Slice.ascii(trailing.group(1)) : null;
  }
}

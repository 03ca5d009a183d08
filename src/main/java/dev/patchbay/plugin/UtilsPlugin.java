package dev.patchbay.plugin;

import static dev.patchbay.plugin.Tools.argument;
import static dev.patchbay.tool.Results.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.patchbay.config.PluginConfig.Setup;
import dev.patchbay.tool.Tool;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Small tools that touch nothing. */
record UtilsPlugin() implements Plugin {
  @Override
  public List<Tool> tools(Setup setup) {
    return Tools.defined(
        "utils.json",
        Map.of(
            "echo", (given, call) -> text(argument(given, "message")),
            "calculate", (given, call) -> text(Calculator.evaluate(argument(given, "expression"))),
            "timestamp", (given, call) -> text(now(argument(given, "format"))),
            "base64_encode", (given, call) -> text(encode(argument(given, "text"))),
            "base64_decode", (given, call) -> text(decode(argument(given, "text")))));
  }

  private static String now(String format) {
    ZonedDateTime now = ZonedDateTime.now(ZoneId.systemDefault());
    return switch (format) {
      case "unix" -> Long.toString(now.toEpochSecond());
      case "human" ->
          DateTimeFormatter.ofPattern("EEEE, d MMMM yyyy, HH:mm:ss z", Locale.US).format(now);
      default -> new DateTimeFormatterBuilder().appendInstant(3).toFormatter().format(now);
    };
  }

  private static String encode(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }

  /** Takes either alphabet, and the line breaks that mail and PEM files have. */
  private static String decode(String base64) {
    String plain = base64.replaceAll("\\s", "").replace('-', '+').replace('_', '/');
    try {
      return UTF_8
          .newDecoder()
          .decode(ByteBuffer.wrap(Base64.getDecoder().decode(plain)))
          .toString();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("The text is not Base64: " + e.getMessage() + ".", e);
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException("The decoded bytes are not UTF-8 text.", e);
    }
  }
}

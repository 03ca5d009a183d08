package dev.patchbay.registry;

import dev.patchbay.config.Secrets;
import dev.patchbay.protocol.Fields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * A piece of a command, URL or header.
 *
 * @param shown the text with the operator's secrets masked. The registry's own text is never
 *     masked, or it could hide there
 */
record Word(String text, String shown) {
  static Word plain(String text) {
    return new Word(text, text);
  }

  static Word secret(String text) {
    return new Word(text, "***");
  }

  /** Masks the password of a URL. */
  static Word withoutPassword(String text) {
    return new Word(text, new Secrets(List.of()).redact(text));
  }

  boolean hasSecret() {
    return !text.equals(shown);
  }

  Word plus(Word more) {
    return new Word(text + more.text, shown + more.shown);
  }

  /** Drops a start that is no secret. */
  Word from(int index) {
    return new Word(text.substring(index), shown.substring(index));
  }

  Word map(UnaryOperator<String> change) {
    return hasSecret() ? new Word(change.apply(text), shown) : plain(change.apply(text));
  }

  /** As a shell would need it, so that one can see where each word ends. */
  String quoted() {
    return shown.matches("[\\w@%+=:,./*-]+") ? shown : "'" + shown.replace("'", "'\\''") + "'";
  }

  static Fields texts(Map<String, Word> words) {
    Map<String, String> texts = new LinkedHashMap<>();
    words.forEach((name, word) -> texts.put(name, word.text));
    return Fields.ofText(texts);
  }

  @Override
  public String toString() {
    return shown;
  }
}

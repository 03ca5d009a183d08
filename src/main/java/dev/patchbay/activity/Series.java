package dev.patchbay.activity;

import dev.patchbay.gateway.CallRecord;
import dev.patchbay.gateway.CallRecord.Kind;
import dev.patchbay.gateway.CallRecord.Outcome;
import java.nio.charset.StandardCharsets;

/**
 * What many calls have in common.
 *
 * @param server empty for calls that reached none
 * @param key a key's id, or a word for one of the ways in that need no key
 */
public record Series(
    String workspace,
    String server,
    Kind kind,
    String item,
    String key,
    String user,
    Outcome outcome) {
  /** Stands for the items that are past a limit on their number. */
  static final String OTHER = "(other)";

  static Series of(CallRecord call) {
    return new Series(
        call.workspace(),
        call.server(),
        call.kind(),
        call.item(),
        call.caller().id(),
        call.caller().user(),
        call.outcome());
  }

  /** Ids are digests of UTF-8, to which all lone surrogates are alike. */
  Series asStored() {
    return new Series(workspace, server, kind, wellFormed(item), key, wellFormed(user), outcome);
  }

  private static String wellFormed(String text) {
    return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
  }

  Series withItem(String name) {
    return new Series(workspace, server, kind, name, key, user, outcome);
  }
}

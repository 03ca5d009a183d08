package dev.patchbay.console.workbench;

import dev.patchbay.activity.Filter;
import dev.patchbay.builtin.BuiltinTool;
import dev.patchbay.config.Glob;
import dev.patchbay.console.Problem;
import dev.patchbay.console.Visit;
import org.jspecify.annotations.Nullable;

/** Holds a visitor to their own calls, and to what their key could do with the built-in tools. */
public final class Allowed {
  private Allowed() {}

  public static boolean toUse(Visit visit, BuiltinTool tool) {
    return Glob.anyMatches(visit.identity().tools(), tool.toolName());
  }

  public static void require(Visit visit, BuiltinTool tool) {
    if (!toUse(visit, tool)) {
      throw Problem.forbidden(
          "This needs a key that may use " + tool.toolName() + ". Ask an admin for one.");
    }
  }

  /** Whose calls they may see; null for everyone's. */
  public static @Nullable String user(Visit visit) {
    return Filter.userSeenBy(visit.identity());
  }
}

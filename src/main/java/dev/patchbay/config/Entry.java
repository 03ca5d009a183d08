package dev.patchbay.config;

import java.nio.file.Path;
import java.util.List;

/**
 * One server as a file has it.
 *
 * @param folder {@code ${workspaceFolder}}, and what its paths are relative to
 */
record Entry(String name, Node written, Translation translation, Path folder) {
  /** Puts an entry in Patchbay's own terms. Variables stay unexpanded, and places stay. */
  interface Translation {

    Node apply(Section written, List<String> warnings);
  }

  Section canonical(List<String> warnings) {
    String title = "server '" + name + "'";
    return new Section(translation.apply(new Section(written, title), warnings), title);
  }

  Entry in(Path other) {
    return new Entry(name, written, translation, other);
  }

  String leftOut(String reason) {
    return written.place() + ": server '" + name + "' is left out, as " + reason;
  }
}

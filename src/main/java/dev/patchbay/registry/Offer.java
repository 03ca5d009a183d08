package dev.patchbay.registry;

import dev.patchbay.protocol.Fields;
import java.util.List;
import java.util.Optional;

/** One form in which a listed server comes. */
interface Offer {
  /**
   * An entry for the store.
   *
   * @param lines what it runs or reaches, with secrets masked
   */
  record Draft(Fields entry, List<String> lines) {}

  /** The package's type, or "remote". */
  String kind();

  /** Why Patchbay cannot use it, whatever its inputs are. */
  Optional<String> obstacle();

  Draft draft(Inputs inputs);
}

package dev.patchbay.builtin;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import java.util.List;

/** The resources of the built-in server. */
public interface Shelf {
  /** Only what everyone in the workspace may see, since one list serves them all. */
  List<Fields> resources(String workspace);

  List<Fields> templates();

  /** The one item of the result's {@code contents}. */
  Fields read(String uri, String workspace, Identity caller);

  /** Runs the action whenever the workspace's list changes, in place of any earlier action. */
  void onChange(String workspace, Runnable action);
}

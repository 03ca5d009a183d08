package dev.patchbay.catalog;

import dev.patchbay.protocol.Fields;
import org.jspecify.annotations.Nullable;

/** Where a tool of an MCP App names its page, a {@code ui://} resource that need not be listed. */
final class Apps {
  private static final String UI = "ui";
  private static final String URI = "resourceUri";
  private static final String FLAT_URI = "ui/resourceUri";

  private Apps() {}

  static @Nullable String uriOf(Fields tool) {
    Fields meta = tool.fields("_meta");
    String uri = meta.fields(UI).text(URI);
    return uri != null ? uri : meta.text(FLAT_URI);
  }

  static Fields withShownUri(Fields tool, String server, ResourceTable resources) {
    String uri = uriOf(tool);
    String shown = uri == null ? null : resources.shownUri(server, uri, null);
    if (shown == null || shown.equals(uri)) {
      return tool;
    }
    Fields meta = tool.fields("_meta");
    meta = meta.has(FLAT_URI) ? meta.with(FLAT_URI, shown) : meta;
    return tool.with("_meta", meta.with(UI, meta.fields(UI).with(URI, shown)));
  }
}

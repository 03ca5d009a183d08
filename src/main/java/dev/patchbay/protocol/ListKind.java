package dev.patchbay.protocol;

import org.jspecify.annotations.Nullable;

/** The four lists that a server offers. */
public enum ListKind {
  TOOLS("tools/list", "tools", "name", "tools"),
  PROMPTS("prompts/list", "prompts", "name", "prompts"),
  RESOURCES("resources/list", "resources", "uri", "resources"),
  TEMPLATES("resources/templates/list", "resourceTemplates", "uriTemplate", "resources");

  private static final ListKind[] ALL = values();

  public final String method;

  /** The member of the result that holds the items. */
  public final String field;

  /** The member of an item that identifies it. */
  public final String key;

  public final String capability;

  ListKind(String method, String field, String key, String capability) {
    this.method = method;
    this.field = field;
    this.key = key;
    this.capability = capability;
  }

  public static @Nullable ListKind requestedBy(Message request) {
    for (ListKind kind : ALL) {
      if (request.is(kind.method)) {
        return kind;
      }
    }
    return null;
  }

  /** The notification that this list changed. Resources and templates share one. */
  public String changed() {
    return "notifications/" + capability + "/list_changed";
  }

  /** The flag of {@code subscriptions/listen} that asks for that notification. */
  public String listenFlag() {
    return capability + "ListChanged";
  }
}

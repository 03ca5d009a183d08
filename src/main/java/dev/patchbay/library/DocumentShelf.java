package dev.patchbay.library;

import dev.patchbay.builtin.Shelf;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.RpcException;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Documents as resources. */
final class DocumentShelf implements Shelf {
  private static final int LISTED = 200;
  private static final Pattern URI =
      Pattern.compile(
          Pattern.quote(Document.URI_PREFIX) + "([^/]+)(?:/versions/(\\d{1,9})|(/original))?");

  private final Library library;
  private final Map<String, Runnable> onChange = new ConcurrentHashMap<>();
  private final Map<String, String> lastLists = new ConcurrentHashMap<>();

  DocumentShelf(Library library) {
    this.library = library;
  }

  @Override
  public synchronized List<Fields> resources(String workspace) {
    List<Fields> resources = latest(workspace);
    lastLists.put(workspace, resources.toString());
    return resources;
  }

  private List<Fields> latest(String workspace) {
    return library
        .documents(
            Viewer.anyoneIn(workspace).seesStored(), "ORDER BY d.updated_at DESC LIMIT " + LISTED)
        .stream()
        .map(
            document ->
                Fields.of("uri", Document.URI_PREFIX + document.id())
                    .with("name", document.title())
                    .with("mimeType", typeOfText(document.format())))
        .toList();
  }

  private static String typeOfText(Format format) {
    return (format.isText() ? format : Format.TXT).mimeType;
  }

  @Override
  public List<Fields> templates() {
    return List.of(
        template("", "document", "The text of a document in the library"),
        template(
            "/versions/{version}", "document_version", "The text of one version of a document"),
        template("/original", "document_original", "The bytes of a document, as they were added"));
  }

  private static Fields template(String rest, String name, String description) {
    return Fields.of("uriTemplate", Document.URI_PREFIX + "{id}" + rest)
        .with("name", name)
        .with("description", description);
  }

  @Override
  public Fields read(String uri, String workspace, Identity caller) {
    Matcher parts = URI.matcher(uri);
    Viewer viewer = Viewer.of(workspace, caller.user());
    List<Document> found =
        parts.matches()
            ? library.documents(viewer.sees().and("d.id = ?", parts.group(1)), "")
            : List.of();
    if (found.isEmpty()) {
      throw RpcException.resourceNotFound(uri);
    }
    Document document = found.get(0);
    Fields contents = Fields.of("uri", uri);
    if (parts.group(3) != null) {
      return contents
          .with("mimeType", document.format().mimeType)
          .with(
              "blob",
              Base64.getEncoder().encodeToString(library.original(viewer, document.id(), null)));
    }
    Integer version = parts.group(2) == null ? null : Integer.valueOf(parts.group(2));
    return contents
        .with("mimeType", typeOfText(document.format()))
        .with("text", library.text(viewer, document.id(), version));
  }

  @Override
  public void onChange(String workspace, Runnable action) {
    onChange.put(workspace, action);
  }

  /** Tells only the workspaces whose lists differ, so that nobody hears of a private document. */
  synchronized void libraryChanged() {
    lastLists.forEach(
        (workspace, last) -> {
          if (!last.equals(latest(workspace).toString())) {
            onChange.getOrDefault(workspace, () -> {}).run();
          }
        });
  }
}

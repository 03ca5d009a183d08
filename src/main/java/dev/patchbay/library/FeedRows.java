package dev.patchbay.library;

import dev.patchbay.catalog.Shown;
import dev.patchbay.io.Digests;
import dev.patchbay.io.Texts;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.search.Index;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One server's resources in the store. Each is a document with no history. */
record FeedRows(Library library, Feed feed) {
  private static final int MAX_TEXT = 1024 * 1024;
  private static final Pattern TEXT_TYPE =
      Pattern.compile(
          "(?i)text/.*|application/([\\w.-]+\\+)?(json|xml|yaml|x-yaml|toml|javascript|sql)\\s*(;.*)?");

  static boolean mayBeText(Shown resource) {
    String type = resource.definition().text("mimeType");
    return (type == null || TEXT_TYPE.matcher(type).matches())
        && resource.definition().integer("size", 0) <= MAX_TEXT;
  }

  /** Drops what that config file's servers once gave, but for these feeds. */
  static void dropAllBut(Library library, Path configFile, Set<String> keys) {
    for (String key :
        library
            .store()
            .query(
                "SELECT DISTINCT feed FROM documents WHERE feed <> ''", row -> row.getString(1))) {
      if (key.endsWith(Feed.endOfKeys(configFile)) && !keys.contains(key)) {
        delete(library, idsOf(library, key));
      }
    }
  }

  void keepOnly(List<String> uris) {
    Set<String> gone = new HashSet<>(idsOf(library, feed.key()));
    uris.forEach(uri -> gone.remove(idOf(uri)));
    delete(library, gone);
  }

  void drop(String uri) {
    delete(library, List.of(idOf(uri)));
  }

  /** Writes nothing if nothing has changed. */
  void put(Shown resource, Fields result) {
    List<Fields> parts =
        result.elements("contents").stream()
            .map(Json::fields)
            .filter(part -> part.text("text") != null)
            .toList();
    String text = parts.stream().map(part -> part.text("text")).collect(Collectors.joining("\n\n"));
    if (text.isBlank()) {
      drop(resource.name());
      return;
    }
    if (text.length() > MAX_TEXT) {
      throw new Refusal("Its text is too large: the limit is " + MAX_TEXT + " characters.");
    }
    String id = idOf(resource.name());
    String title = titleOf(resource);
    Condition same =
        Condition.of("d.id = ? AND d.hash = ? AND d.title = ?", id, Digests.sha256(text), title);
    if (library.store().read(false, sql -> Document.exists(sql, same))) {
      return;
    }
    Content content =
        Content.ofText(formatOf(parts.get(0).withDefaults(resource.definition())), text);
    library
        .store()
        .change(
            Index.SUBJECT,
            sql -> {
              if (Document.exists(sql, same)) {
                return; // Another process was quicker, and may be embedding it.
              }
              Rows rows = new Rows(sql, library.index());
              rows.delete(id);
              rows.insert(
                  id,
                  Viewer.anyoneIn(feed.workspace()),
                  new Rows.Origin("resource", resource.name(), feed.key()),
                  Labels.initial(title, "workspace"),
                  content,
                  new Attribution(feed.server().name(), Fields.EMPTY));
            });
    library.index().embedInBackground();
  }

  private static String titleOf(Shown resource) {
    String title =
        Stream.of("title", "name", "uri")
            .map(resource.definition()::text)
            .filter(text -> text != null && !text.isBlank())
            .findFirst()
            .orElse("Resource");
    return Texts.shorten(title.strip(), Labels.LONGEST_TITLE - "...".length());
  }

  private static Format formatOf(Fields contents) {
    String type = Labels.folded(contents.text("mimeType"));
    return Stream.of(Format.MD, Format.HTML, Format.JSON, Format.XML, Format.CSV)
        .filter(format -> type.startsWith(format.mimeType))
        .findFirst()
        .orElse(Format.TXT);
  }

  /** The same in every process that indexes the server. */
  private String idOf(String uri) {
    return UUID.nameUUIDFromBytes((feed.key() + "\n" + uri).getBytes(StandardCharsets.UTF_8))
        .toString();
  }

  private static List<String> idsOf(Library library, String key) {
    return library
        .store()
        .query(
            "SELECT id FROM documents WHERE feed <> '' AND feed = ?", row -> row.getString(1), key);
  }

  private static void delete(Library library, Collection<String> ids) {
    if (!ids.isEmpty()) {
      library
          .store()
          .change(
              Index.SUBJECT,
              sql -> {
                for (String id : ids) {
                  new Rows(sql, library.index()).delete(id);
                }
              });
    }
  }
}

package dev.patchbay.api;

import dev.patchbay.library.Labels;
import dev.patchbay.library.Library;
import dev.patchbay.library.LibraryService;
import dev.patchbay.library.Viewer;
import dev.patchbay.protocol.Fields;
import java.util.List;
import java.util.Map;

/** The library, as the caller may see and change it. */
public record DocumentHandlers(LibraryService service) implements Handlers {
  @Override
  public Map<String, Handler> byOperation() {
    Library library = service.library();
    return Map.of(
        "listDocuments",
            call ->
                Answer.of(
                    library.list(
                        viewer(call),
                        filters(call),
                        call.text("sort"),
                        call.number("limit"),
                        call.number("offset"))),
        "searchDocuments",
            call ->
                Answer.of(
                    library.search(
                        viewer(call),
                        call.text("query"),
                        filters(call),
                        call.number("limit"),
                        false)),
        "getDocument", call -> Answer.of(library.get(viewer(call), call.text("id"), true, true)),
        "downloadDocument",
            call ->
                Answer.file(
                    library.original(viewer(call), call.text("id"), call.number("version"))),
        "createDocument", call -> Answer.of(library.create(viewer(call), call.body())),
        "uploadDocument",
            call ->
                Answer.of(
                    library.upload(viewer(call), call.text("name"), call.bytes(), labels(call))),
        "updateDocument",
            call -> Answer.of(library.update(viewer(call), call.text("id"), call.body())),
        "restoreDocument",
            call ->
                Answer.of(
                    Fields.EMPTY.with(
                        "version",
                        library.restore(viewer(call), call.text("id"), call.number("version")))),
        "deleteDocument",
            Handlers.doing(
                call ->
                    library.remove(viewer(call), call.caller().admin(), List.of(call.text("id")))));
  }

  private static Fields filters(ApiCall call) {
    return call.parameters().without(List.of("query", "sort", "limit", "offset"));
  }

  private static Labels labels(ApiCall call) {
    Fields given = call.parameters();
    List<String> tags = given.has("tags") ? call.texts("tags") : null;
    return new Labels(
        given.text("title"), null, tags, given.text("category"), given.text("visibility"), null);
  }

  private Viewer viewer(ApiCall call) {
    return service.viewer(call.workspace(), call.caller());
  }
}

package dev.patchbay.console.library;

import dev.patchbay.builtin.BuiltinTool;
import dev.patchbay.console.Routes;
import dev.patchbay.console.View;
import dev.patchbay.console.Visit;
import dev.patchbay.console.workbench.Allowed;
import dev.patchbay.console.workbench.Paging;
import dev.patchbay.library.FileImport;
import dev.patchbay.library.Labels;
import dev.patchbay.library.LibraryService;
import dev.patchbay.library.Viewer;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Lists and searches the library, and takes files in. */
public record LibraryPages(LibraryService service) {
  private static final int RESULTS = 20;
  private static final List<String> FILTERS =
      List.of("category", "source", "visibility", "modelName", "dateFrom", "dateTo");

  public void register(Routes routes) {
    routes.get("/library", this::page);
    routes.upload("/library/upload", FileImport.MAX_FILE_BYTES, this::upload);
  }

  private View page(Visit visit) {
    boolean isSearch = !visit.text("q").isBlank();
    Fields found = isSearch ? search(visit) : list(visit);
    return View.of("library/page")
        .with("isSearch", isSearch)
        .with(
            "isFiltered", Stream.concat(FILTERS.stream(), Stream.of("tags")).anyMatch(visit::flag))
        .with("documents", Doc.allOf(found.elements(isSearch ? "results" : "documents")))
        .with("total", found.integer("total", 0))
        .with("note", Objects.toString(found.text("note"), ""));
  }

  private Fields search(Visit visit) {
    Viewer viewer = viewer(service, visit, BuiltinTool.SEARCH_DOCUMENTS);
    return service.library().search(viewer, visit.text("q"), filtersOf(visit), RESULTS, false);
  }

  private Fields list(Visit visit) {
    Viewer viewer = viewer(service, visit, BuiltinTool.LIST_DOCUMENTS);
    String sort = visit.flag("sort") ? visit.text("sort") : "date_desc";
    return service
        .library()
        .list(viewer, filtersOf(visit), sort, Paging.SIZE, Paging.of(visit).offset());
  }

  private static Fields filtersOf(Visit visit) {
    Fields filters = Fields.of("tags", Json.arrayOfText(tagsOf(visit)));
    for (String name : FILTERS) {
      filters = filters.with(name, visit.text(name));
    }
    return filters;
  }

  private static List<String> tagsOf(Visit visit) {
    return Stream.of(visit.text("tags").split(",")).filter(tag -> !tag.isBlank()).toList();
  }

  /** A label that is left empty stays as it is in a document that gets a new version. */
  private View upload(Visit visit) {
    Viewer viewer = viewer(service, visit, BuiltinTool.CREATE_DOCUMENT);
    List<String> tags = tagsOf(visit);
    Labels labels =
        new Labels(
            null,
            null,
            tags.isEmpty() ? null : tags,
            visit.flag("category") ? visit.text("category") : null,
            visit.flag("visibility") ? visit.text("visibility") : null,
            null);
    Fields saved = service.library().upload(viewer, visit.text("name"), visit.body(), labels);
    return View.of("library/uploaded").with("doc", new Doc(saved));
  }

  /** The visitor as the library knows them, if their key could do the same with this tool. */
  static Viewer viewer(LibraryService service, Visit visit, BuiltinTool tool) {
    Allowed.require(visit, tool);
    return service.viewer(visit.workspace(), visit.identity());
  }
}

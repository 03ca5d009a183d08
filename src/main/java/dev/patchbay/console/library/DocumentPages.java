package dev.patchbay.console.library;

import dev.patchbay.builtin.BuiltinTool;
import dev.patchbay.console.Problem;
import dev.patchbay.console.Reply;
import dev.patchbay.console.Routes;
import dev.patchbay.console.View;
import dev.patchbay.console.Visit;
import dev.patchbay.console.workbench.Allowed;
import dev.patchbay.library.LibraryService;
import dev.patchbay.library.Refusal;
import dev.patchbay.library.Viewer;
import java.util.List;

/** Shows one document and its versions, and restores or deletes it. */
public record DocumentPages(LibraryService service) {
  /** A browser takes seconds to lay out more. */
  public static final int LONGEST_SHOWN = 200_000;

  public void register(Routes routes) {
    routes.get("/library/document", this::read);
    routes.get("/library/compare", this::compare);
    routes.get("/library/original", this::download);
    routes.post("/library/restore", this::restore);
    routes.post("/library/delete", this::delete);
  }

  private View read(Visit visit) {
    Doc doc = named(visit);
    int version = version(visit, "version", doc.number("version"));
    return View.of("library/document")
        .with("doc", doc)
        .with("version", version)
        .with("text", service.library().text(reader(visit), doc.get("id"), version))
        .with("mayChange", mayChange(visit, doc))
        .with("mayDelete", mayDelete(visit, doc));
  }

  private View compare(Visit visit) {
    Doc doc = named(visit);
    int to = version(visit, "to", doc.number("version"));
    int from = version(visit, "from", Math.max(1, to - 1));
    List<String> diff = service.library().diff(reader(visit), doc.get("id"), from, to);
    return View.of("library/compare")
        .with("doc", doc)
        .with("from", from)
        .with("to", to)
        .with("diff", String.join("\n", diff));
  }

  private Reply download(Visit visit) {
    Doc doc = named(visit);
    int version = version(visit, "version", doc.number("version"));
    byte[] original = service.library().original(reader(visit), doc.get("id"), version);
    return Reply.download(doc.fileName(), "application/octet-stream", original);
  }

  private Reply restore(Visit visit) {
    Viewer editor = LibraryPages.viewer(service, visit, BuiltinTool.UPDATE_DOCUMENT);
    Doc doc = named(visit);
    int version = version(visit, "version", 0);
    int latest = service.library().restore(editor, doc.get("id"), version);
    return Reply.redirect(doc.address("document"))
        .saying("Version " + latest + " has the content of version " + version + ".");
  }

  private Reply delete(Visit visit) {
    Viewer editor = LibraryPages.viewer(service, visit, BuiltinTool.UPDATE_DOCUMENT);
    Doc doc = named(visit);
    service.library().remove(editor, visit.isAdmin(), List.of(doc.get("id")));
    return Reply.redirect("/library").saying("Deleted '" + doc.get("title") + "'.");
  }

  private static boolean mayChange(Visit visit, Doc doc) {
    return !doc.facts().isTrue("readOnly") && Allowed.toUse(visit, BuiltinTool.UPDATE_DOCUMENT);
  }

  private boolean mayDelete(Visit visit, Doc doc) {
    return mayChange(visit, doc)
        && (visit.isAdmin() || doc.attribution().get("user").equals(reader(visit).user()));
  }

  private Doc named(Visit visit) {
    try {
      return new Doc(service.library().get(reader(visit), visit.text("id"), false, true));
    } catch (Refusal unknown) {
      throw Problem.notFound("There is no such document, or it is not yours to see.");
    }
  }

  private Viewer reader(Visit visit) {
    return LibraryPages.viewer(service, visit, BuiltinTool.GET_DOCUMENT);
  }

  private static int version(Visit visit, String parameter, long otherwise) {
    return (int) Math.min(Integer.MAX_VALUE, visit.number(parameter, otherwise));
  }
}

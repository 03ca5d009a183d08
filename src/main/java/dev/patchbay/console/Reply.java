package dev.patchbay.console;

import dev.patchbay.io.Texts;

/** What a page answers with. A {@link View} is one. */
public interface Reply {
  /** Leaves the page as it is. */
  Reply NOTHING = visit -> new Response(204);

  /** Has the browser load the page again. */
  Reply RELOAD = visit -> new Response(204).header("HX-Refresh", "true");

  Response respond(Visit visit);

  /** Has the browser load another page. */
  static Reply redirect(String address) {
    return visit ->
        visit.asked().isByScript()
            ? new Response(204).header("HX-Redirect", address)
            : new Response(303).header("Location", address);
  }

  /** A file, which the browser saves and never shows. */
  static Reply download(String fileName, String contentType, byte[] content) {
    return visit ->
        new Response(200)
            .header(
                "Content-Disposition", "attachment; filename*=UTF-8''" + Formats.inUrl(fileName))
            .body(contentType, content);
  }

  /** Adds a short note of what was done, which outlasts a redirect. */
  default Reply saying(String notice) {
    return header("Patchbay-Notice", Formats.inUrl(Texts.shorten(notice, 300)));
  }

  /** For htmx's own, such as {@code HX-Trigger}. */
  default Reply header(String name, String value) {
    return visit -> respond(visit).header(name, value);
  }
}

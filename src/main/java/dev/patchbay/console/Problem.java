package dev.patchbay.console;

import dev.patchbay.config.ConfigException;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.store.StoreException;
import gg.jte.TemplateException;
import java.io.IOException;
import java.util.Objects;

/** Why a request is refused. It is shown in the form that made it, or else as a page. */
public final class Problem extends RuntimeException implements Reply {
  private static final int INVALID = 422;

  private final int status;

  Problem(int status, String message) {
    super(message, null, false, false);
    this.status = status;
  }

  /** A mistake in what was entered. */
  public static Problem invalid(String message) {
    return new Problem(INVALID, message);
  }

  public static Problem forbidden(String message) {
    return new Problem(403, message);
  }

  public static Problem notFound(String message) {
    return new Problem(404, message);
  }

  /**
   * Any exception that is not meant for people is a bug: it is logged, and its text stays there.
   */
  public static Problem of(Throwable failure) {
    Throwable cause =
        failure instanceof TemplateException && failure.getCause() != null
            ? failure.getCause()
            : failure;
    if (cause instanceof Problem problem) {
      return problem;
    }
    if (cause instanceof ConfigException || cause instanceof IOException) {
      return invalid(Objects.toString(cause.getMessage(), cause.getClass().getSimpleName()));
    }
    if (cause instanceof StoreException) {
      return new Problem(503, Objects.toString(cause.getMessage()));
    }
    RpcException error = RpcException.of(cause);
    int status = cause instanceof RpcException ? error.status() : 500;
    // A 401 here would send someone who is signed in to sign in.
    return new Problem(
        status == 200 || status == 401 ? INVALID : status, Objects.toString(error.getMessage()));
  }

  public String message() {
    return Objects.toString(getMessage());
  }

  @Override
  public Response respond(Visit visit) {
    Asked asked = visit.asked();
    if (status == 401 && visit.header("Accept").equals("text/event-stream")) {
      return new Response(200).text("text/event-stream", "event: signed-out\ndata:\n\n");
    }
    if (status == 401 && asked.isByScript()) {
      return Reply.RELOAD.respond(visit);
    }
    if (status == 401 && asked.onlyReads()) {
      return Reply.redirect(
              asked.uri().equals("/") ? "/sign-in" : "/sign-in?next=" + Formats.inUrl(asked.uri()))
          .respond(visit);
    }
    if (asked.isByScript() || !asked.onlyReads()) {
      // A browser logs each error status as a fault of the page, which a mistake in a form is not.
      return new Response(status == INVALID && asked.isByScript() ? 200 : status)
          .header("Patchbay-Problem", "true")
          .text("text/plain", message());
    }
    // The navigation reads the store, which may be the very thing that has failed.
    View page = View.of("frame/problem").with("status", status).with("message", message());
    return new Response(status)
        .text("text/html", page.render(status < 500 ? visit : visit.by(null)));
  }
}

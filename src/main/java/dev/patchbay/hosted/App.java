package dev.patchbay.hosted;

import dev.patchbay.config.Egress;
import dev.patchbay.config.Reach;
import dev.patchbay.io.Texts;
import dev.patchbay.net.Web;
import dev.patchbay.net.WebReply;
import dev.patchbay.net.WebRequest;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.RpcException;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Requests to the App's API. Each blocks, and fails with a message that holds no secret. */
final class App {
  private static final int MAX_REPLY_BYTES = 32 * 1024 * 1024;
  private static final int SHOWN_CHARS = 300;

  /** The App has answered, with an error. */
  static final class Refusal extends IOException {
    final int status;

    Refusal(int status, String message) {
      super(message);
      this.status = status;
    }
  }

  final Budget budget = new Budget();
  private final Account account;
  private final Web web;
  private final Reach reach;

  App(Account account, Web web, Egress egress) {
    this.account = account;
    this.web = web;
    this.reach = egress.reach(List.of(account.baseUrl().getHost()));
  }

  /** The caller has taken its place in the budget. The path is one under {@code /api}. */
  WebReply send(String method, String path, @Nullable Json body, Duration timeout)
      throws IOException {
    URI url =
        URI.create(account.baseUrl().toString().replaceFirst("/*([?#].*)?$", "") + "/api" + path);
    WebRequest request =
        WebRequest.of(method, url, reach)
            .withHeader("Authorization", "Bearer " + account.key())
            .withLimits(MAX_REPLY_BYTES, timeout);
    WebReply reply =
        web.send(
            body == null
                ? request
                : request.withHeader("Content-Type", "application/json").withBody(body.toBytes()));
    if (!reply.isOk()) {
      throw refusal(reply);
    }
    return reply;
  }

  static Json jsonOf(WebReply reply) throws IOException {
    try {
      return Json.parse(reply.body());
    } catch (RpcException e) {
      throw new IOException("The plugged.in App's reply is not JSON. Check its base URL.");
    }
  }

  private Refusal refusal(WebReply reply) {
    String said;
    try {
      Fields body = jsonOf(reply).fields();
      said =
          Stream.of(body.get("error"), body.get("details"))
              .filter(Objects::nonNull)
              .map(Json::plain)
              .collect(Collectors.joining(": "));
    } catch (IOException notJson) {
      said = "";
    }
    return new Refusal(
        reply.status(),
        "The plugged.in App answered HTTP "
            + reply.status()
            + (said.isEmpty()
                ? ""
                : " ("
                    + Texts.shorten(said.replace(account.key(), "[redacted]"), SHOWN_CHARS)
                    + ")")
            + (reply.status() == 401 ? ". Check PLUGGEDIN_API_KEY." : "."));
  }
}

package dev.patchbay.playground;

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
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** HTTP to one provider, with the operator's proxies, trust and address guard. */
final class ProviderApi {
  private static final int MAX_REPLY_BYTES = 32 * 1024 * 1024;
  private static final int LIST_TIMEOUT_SECONDS = 15;
  private static final int LONGEST_QUOTE = 500;

  final Provider provider;
  final String key;
  private final Reach reach;
  private final Web web;

  ProviderApi(Provider provider, String key, Reach reach, Web web) {
    this.provider = provider;
    this.key = key;
    this.reach = reach;
    this.web = web;
  }

  /** LangChain4j's own lists give only the first page. */
  List<String> models() {
    WebRequest request =
        switch (provider.kind()) {
          case ANTHROPIC ->
              get("/models?limit=1000")
                  .withHeader("x-api-key", key)
                  .withHeader("anthropic-version", "2023-06-01");
          case GEMINI -> get("/models?pageSize=1000").withHeader("x-goog-api-key", key);
          case OPENAI, XAI, COMPATIBLE ->
              key.isEmpty()
                  ? get("/models")
                  : get("/models").withHeader("Authorization", "Bearer " + key);
        };
    Fields list = objectIn(exchange(request, part -> {}).body());
    if (!list.has("data") && !list.has("models")) {
      throw failure("did not answer with a list of models. Check its URL.");
    }
    Stream<String> names =
        provider.kind() == ProviderKind.GEMINI
            ? list.elements("models").stream()
                .map(Json::fields)
                .filter(
                    model ->
                        model
                            .elements("supportedGenerationMethods")
                            .contains(Json.of("generateContent")))
                .map(model -> Objects.toString(model.text("name"), "").replaceFirst("^models/", ""))
            : list.elements("data").stream()
                .map(model -> Objects.toString(model.fields().text("id"), ""));
    return names.filter(Choice::isModelName).distinct().sorted().toList();
  }

  private WebRequest get(String path) {
    return WebRequest.of("GET", URI.create(provider.url() + path), reach)
        .withLimits(
            MAX_REPLY_BYTES,
            Duration.ofSeconds(Math.min(LIST_TIMEOUT_SECONDS, provider.timeoutSeconds())));
  }

  WebRequest post(String url, Json body) {
    return WebRequest.of("POST", URI.create(url), reach)
        .withBody(body.toBytes())
        .withLimits(MAX_REPLY_BYTES, Duration.ofSeconds(provider.timeoutSeconds()));
  }

  /** Hands the body of a success to the reader as it comes. All else is a failure. */
  WebReply exchange(WebRequest request, Consumer<byte[]> reader) {
    AtomicBoolean begun = new AtomicBoolean();
    try {
      WebReply reply = web.stream(request, reader.andThen(part -> begun.set(true)));
      if (!reply.isOk()) {
        throw refusal(reply);
      }
      return reply;
    } catch (IOException e) {
      throw failure(
          (begun.get() ? "broke off its answer. " : "could not be reached. ")
              + e.getMessage()
              + (String.valueOf(e.getMessage()).endsWith("]") ? "" : "."));
    }
  }

  private ProviderFailure refusal(WebReply reply) {
    int status = reply.status();
    String wait = reply.headers().getOrDefault("retry-after", "");
    if (status == 401) {
      // Its own words are left out, since they tend to repeat part of the key.
      return failure(
          (key.isEmpty() ? "needs a key" : "refused the key")
              + " (HTTP 401). An admin can enter one under Providers.");
    }
    String problem =
        switch (status) {
          case 403 -> "does not allow this with its key (HTTP 403).";
          case 404 ->
              "has no such model or address (HTTP 404). Check the model's name and the URL.";
          case 429 ->
              "is limiting requests, or the quota is used up (HTTP 429). Try again "
                  + (wait.matches("\\d{1,6}") ? "in " + wait + " s." : "later.");
          default ->
              status >= 500
                  ? "is down or overloaded (HTTP " + status + "). Try again later."
                  : "refused the request (HTTP " + status + ").";
        };
    return failure(problem, objectIn(reply.body()));
  }

  ProviderFailure failure(String problem) {
    return new ProviderFailure(provider.name() + " " + problem);
  }

  /** Quotes the provider's own account, wherever in its body it keeps that. */
  ProviderFailure failure(String problem, Fields body) {
    return failure(
        problem
            + Stream.of(
                    body.fields("error").text("message"), body.text("error"), body.text("message"))
                .filter(Objects::nonNull)
                .findFirst()
                .map(words -> key.isEmpty() ? words : words.replace(key, "***"))
                .map(words -> " It says: " + Texts.shorten(words.strip(), LONGEST_QUOTE))
                .orElse(""));
  }

  /** Empty for anything but a JSON object. */
  static Fields objectIn(byte[] body) {
    try {
      return Json.parse(body).fields();
    } catch (RpcException e) {
      return Fields.EMPTY;
    }
  }
}

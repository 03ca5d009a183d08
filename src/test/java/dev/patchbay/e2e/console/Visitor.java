package dev.patchbay.e2e.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Http;
import dev.patchbay.testing.Patchbay;
import java.net.URLEncoder;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** A session of the console over plain HTTP. One can serve all the tests and tabs of a class. */
public record Visitor(Patchbay patchbay, String cookie) {

  /** The link that {@code serve} has printed. */
  public static String linkOf(Patchbay patchbay) {
    return patchbay.process().awaitStderr("Open the console at (\\S+)").group(1);
  }

  /** It uses up the link that {@code serve} has printed. */
  public static Visitor operator(Patchbay patchbay) {
    return signIn(patchbay, "link", linkOf(patchbay).replaceFirst(".*=", ""));
  }

  public static Visitor withKey(Patchbay patchbay, String key) {
    return signIn(patchbay, "key", key);
  }

  private static Visitor signIn(Patchbay patchbay, String way, String secret) {
    Exchange reply = form(patchbay.http("/sign-in/" + way), way, secret);
    assertThat(reply.status()).as("signing in").isEqualTo(303);
    return new Visitor(patchbay, reply.header("Set-Cookie").split(";", 2)[0]);
  }

  /** Posts names and values in turn. */
  public static Exchange form(Http request, String... fields) {
    StringJoiner body = new StringJoiner("&");
    for (int i = 0; i < fields.length; i += 2) {
      body.add(URLEncoder.encode(fields[i], UTF_8) + "=" + URLEncoder.encode(fields[i + 1], UTF_8));
    }
    return request.header("Content-Type", "application/x-www-form-urlencoded").post(body);
  }

  /** A request with the cookie, and no token. */
  public Http http(String path) {
    return patchbay.http(path).header("Cookie", cookie).header("Accept", "text/html");
  }

  public Exchange get(String path) {
    return http(path).send("GET");
  }

  /** Posts names and values in turn, with the token of a page that was loaded just now. */
  public Exchange post(String path, String... fields) {
    return form(http(path).header("X-CSRF-Token", csrfToken()), fields);
  }

  /** Makes a key, with the form's names and values in turn. */
  public String newKey(String... fields) {
    return post("/clients/keys", fields).body().replaceFirst("(?s).*?(pb_\\w+).*", "$1");
  }

  public String csrfToken() {
    return Pattern.compile("name=\"csrf-token\" content=\"(\\w+)\"")
        .matcher(get("/frame/none").body())
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }
}

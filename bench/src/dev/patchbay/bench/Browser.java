package dev.patchbay.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Someone who has signed in to the console, and fetches its pages. */
record Browser(Gateway gateway, String cookie) {
  private static final Pattern TICKET = Pattern.compile("link=\\S+");

  static Browser asOperator(Gateway gateway) throws IOException {
    String printed = Patchbay.run(gateway.folder(), "off", List.of("console"));
    Matcher ticket = TICKET.matcher(printed);
    if (!ticket.find()) {
      throw new Failure("'console' printed no link: " + printed);
    }
    return signIn(gateway, "/sign-in/link", ticket.group());
  }

  static Browser withKey(Gateway gateway, String key) throws IOException {
    return signIn(gateway, "/sign-in/key", "key=" + key);
  }

  private static Browser signIn(Gateway gateway, String address, String form) throws IOException {
    HttpURLConnection request = open(gateway, address);
    request.setDoOutput(true);
    request.getOutputStream().write(form.getBytes(UTF_8));
    String cookie = request.getHeaderField("Set-Cookie");
    if (cookie == null) {
      throw new Failure(address + " set no cookie, and gave HTTP " + request.getResponseCode());
    }
    return new Browser(gateway, cookie.split(";", 2)[0]);
  }

  String get(String address) throws IOException {
    HttpURLConnection request = open(gateway, address);
    request.setRequestProperty("Cookie", cookie);
    return pageOf(request);
  }

  String put(String address, String csrfToken, String body) throws IOException {
    HttpURLConnection request = open(gateway, address);
    request.setRequestProperty("Cookie", cookie);
    request.setRequestMethod("PUT");
    request.setRequestProperty("X-CSRF-Token", csrfToken);
    request.setRequestProperty("Content-Type", "application/octet-stream");
    request.setDoOutput(true);
    request.getOutputStream().write(body.getBytes(UTF_8));
    return pageOf(request);
  }

  private static String pageOf(HttpURLConnection request) throws IOException {
    if (request.getResponseCode() != 200) {
      throw new Failure(request.getURL().getFile() + " gave HTTP " + request.getResponseCode());
    }
    try (InputStream page = request.getInputStream()) {
      return new String(page.readAllBytes(), UTF_8);
    }
  }

  void awaitText(String address, String text) throws IOException {
    if (!Wait.until(Round.PATIENCE, Duration.ofSeconds(1), () -> get(address).contains(text))) {
      throw new Failure(address + " never showed '" + text + "'");
    }
  }

  private static HttpURLConnection open(Gateway gateway, String address) throws IOException {
    URI url = URI.create("http://" + Loopback.HOST + ":" + gateway.port() + address);
    HttpURLConnection request = (HttpURLConnection) url.toURL().openConnection(Proxy.NO_PROXY);
    request.setInstanceFollowRedirects(false);
    return request;
  }
}

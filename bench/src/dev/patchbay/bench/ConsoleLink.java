package dev.patchbay.bench;

import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Uploads as the console's page does, and words the outcome as the API would. */
record ConsoleLink(Browser browser, String csrfToken) implements Link {
  private static final Pattern TOKEN = Pattern.compile("csrf-token\" content=\"([^\"]+)");

  static ConsoleLink signIn(Gateway gateway) throws IOException {
    Browser browser = Browser.asOperator(gateway);
    Matcher token = TOKEN.matcher(browser.get("/library"));
    if (!token.find()) {
      throw new Failure("the library's page has no CSRF token");
    }
    return new ConsoleLink(browser, token.group(1));
  }

  @Override
  public List<String> exchange(Request request) throws IOException {
    String page = browser.put("/library/upload?name=" + request.name(), csrfToken, request.body());
    if (!page.contains(">Added<")) {
      throw new Failure("an upload was answered with: " + page);
    }
    return List.of("{\"id\":" + request.id() + ",\"result\":{\"status\":\"added\"}}");
  }

  @Override
  public void close() {}
}

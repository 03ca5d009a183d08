package dev.patchbay.e2e.playground;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.e2e.console.Visitor;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Wait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.select.Elements;

/** A conversation, held over plain HTTP as its page would hold it. */
record Chat(Visitor user, String path) {
  /** With the tools on, and the library off. */
  static Chat begin(Visitor user, String message, Model... models) {
    return begin(user, form(message, "tools", models));
  }

  static Chat begin(Visitor user, String[] form) {
    return new Chat(user, accepted(user.post("/playground", form)).header("Location"));
  }

  /**
   * @param switches the names of those that are on, between spaces
   */
  static String[] form(String message, String switches, Model... models) {
    List<String> fields = new ArrayList<>(List.of("message", message));
    Stream.of(switches.split(" ")).forEach(name -> Collections.addAll(fields, name, "on"));
    Stream.of(models).forEach(model -> Collections.addAll(fields, "model", model.choice()));
    return fields.toArray(String[]::new);
  }

  static Exchange accepted(Exchange reply) {
    assertThat(reply.status()).as(reply.body()).isLessThan(400);
    return reply;
  }

  Chat ask(String message, Model... models) {
    accepted(user.post(path, form(message, "tools", models)));
    return this;
  }

  Chat seenBy(Visitor other) {
    return new Chat(other, path);
  }

  Exchange events() {
    return user.get(path + "/events");
  }

  Element page() {
    return Jsoup.parse(accepted(user.get(path)).body());
  }

  /** The columns of the last turn, once none is running. */
  Elements columns() {
    assertThat(events().body()).contains("event: settled");
    return page().select(".turn:last-child .answer");
  }

  /** The text of the one column, once it is no longer running. */
  String answer() {
    return columns().text();
  }

  /** The address behind the first button of the last turn that has this text. */
  String button(String text) {
    Element button = page().selectFirst(".turn:last-child button:containsOwn(" + text + ")");
    assertThat(button).as("the button %s", text).isNotNull();
    return button.attr("hx-post");
  }

  Chat click(String text) {
    accepted(user.post(button(text)));
    return this;
  }

  /** Waits until the text has been streamed. */
  Chat awaitStreamed(String text) {
    try (Exchange events = events()) {
      Wait.until("the words " + text, () -> events.lines().toString().contains(text));
    }
    return this;
  }
}

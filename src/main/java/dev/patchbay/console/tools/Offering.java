package dev.patchbay.console.tools;

import dev.patchbay.catalog.Shown;
import dev.patchbay.console.Formats;
import dev.patchbay.console.Visit;
import dev.patchbay.console.form.Filled;
import dev.patchbay.console.form.Form;
import dev.patchbay.console.form.UriTemplate;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Meta;
import dev.patchbay.protocol.Method;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** A tool, prompt, resource or template, as something that a form can ask for. */
public record Offering(ListKind kind, Shown item) {
  /** The control that holds all the arguments as JSON, in place of the form's fields. */
  public static final String RAW = "json";

  public static String address(ListKind kind, String name) {
    return "/tools/call?kind=" + word(kind) + "&name=" + Formats.inUrl(name);
  }

  public static String word(ListKind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  public String address() {
    return address(kind, item.name());
  }

  /** Empty if it has nothing to add to the name. */
  public String title() {
    String title = item.definition().text("title");
    String older =
        kind == ListKind.TOOLS ? annotations().text("title") : item.definition().text("name");
    String best = title != null ? title : older;
    return best == null || best.equals(item.name()) ? "" : best;
  }

  public String description() {
    return Objects.toString(item.definition().text("description"), "");
  }

  public boolean isReadOnly() {
    return annotations().isTrue("readOnlyHint");
  }

  public boolean isDestructive() {
    return !isReadOnly() && annotations().isTrue("destructiveHint");
  }

  private Fields annotations() {
    return item.definition().fields("annotations");
  }

  public Form form() {
    return switch (kind) {
      case TOOLS -> Form.ofSchema(item.definition().fields("inputSchema"));
      case PROMPTS -> Form.ofArguments(item.definition().elements("arguments"));
      case TEMPLATES -> new UriTemplate(item.name()).form();
      case RESOURCES -> new Form(List.of());
    };
  }

  Filled filledBy(Visit visit) {
    return visit.texts(RAW).isEmpty()
        ? form().read(visit::texts)
        : Filled.asJson(RAW, visit.text(RAW));
  }

  Message request(Fields arguments) {
    Fields named = Fields.of("name", item.name()).with("arguments", arguments);
    Message request =
        switch (kind) {
          case TOOLS -> Message.request(Method.CALL_TOOL, named);
          case PROMPTS -> Message.request(Method.GET_PROMPT, named);
          case TEMPLATES -> read(new UriTemplate(item.name()).expand(arguments));
          case RESOURCES -> read(item.name());
        };
    return request.withId(Json.of(1)).withMeta(Fields.of(Meta.PROGRESS_TOKEN, "console"));
  }

  private static Message read(String uri) {
    return Message.request(Method.READ_RESOURCE, Fields.of("uri", uri));
  }
}

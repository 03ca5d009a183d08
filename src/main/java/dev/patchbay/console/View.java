package dev.patchbay.console;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A template in {@code src/main/jte} with its parameters: a whole page, or a fragment of one. */
public record View(String template, Map<String, Object> parameters) implements Reply {
  private static final TemplateEngine TEMPLATES =
      TemplateEngine.createPrecompiled(ContentType.Html);

  /** The name has no {@code .jte}. */
  public static View of(String template) {
    return new View(template, Map.of());
  }

  public View with(String name, @Nullable Object value) {
    Map<String, Object> more = new HashMap<>(parameters);
    more.put(name, value);
    return new View(template, more);
  }

  public String render(Visit visit) {
    StringOutput html = new StringOutput();
    TEMPLATES.render(template + ".jte", with("visit", visit).parameters, html);
    return html.toString();
  }

  @Override
  public Response respond(Visit visit) {
    return new Response(200).text("text/html", render(visit));
  }
}

package dev.patchbay.console.tools;

import dev.patchbay.builtin.BuiltinServer;
import dev.patchbay.catalog.Shown;
import dev.patchbay.console.Events;
import dev.patchbay.console.Paged;
import dev.patchbay.console.Problem;
import dev.patchbay.console.Routes;
import dev.patchbay.console.View;
import dev.patchbay.console.Visit;
import dev.patchbay.console.form.Filled;
import dev.patchbay.console.workbench.Lookout;
import dev.patchbay.gateway.Survey;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.ListKind;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds what the workspace offers, and calls it as the visitor. */
public record ToolPages(Lookout lookout, Questions questions) {
  public void register(Routes routes) {
    routes.get("/tools", this::list);
    routes.get("/tools/call", visit -> View.of("tools/call").with("offering", named(visit)));
    routes.post("/tools/json", this::asJson);
    routes.streamPost("/tools/call", this::call);
    routes.post("/tools/answer/:nodeId", questions::answer);
  }

  private View list(Visit visit) {
    Survey survey = lookout.survey(visit);
    ListKind kind = kindOf(visit);
    String server = visit.text("server");
    Stream<Offering> all =
        survey.items(kind).stream()
            .filter(item -> server.isEmpty() || item.server().equals(server))
            // Someone who has just added a server is looking for its tools.
            .sorted(Comparator.comparing(item -> item.server().equals(BuiltinServer.NAME)))
            .map(item -> new Offering(kind, item));
    return View.of("tools/list")
        .with("survey", survey)
        .with("kind", kind)
        .with("found", Paged.of(WordSearch.find(all, visit.text("q")), visit));
  }

  /** Carries what has been entered over to the control that takes JSON. */
  private View asJson(Visit visit) {
    return View.of("tools/json").with("value", named(visit).form().read(visit::texts).value());
  }

  private void call(Visit visit, Events events) {
    Offering offering = named(visit);
    Filled filled = offering.filledBy(visit);
    if (filled.problems().isEmpty()) {
      new ShownCall(visit.identity(), offering.item().server(), questions)
          .run(lookout.gateway(), offering.request(filled.value()), events);
    } else {
      events.send("mistakes", mistakesIn(filled));
    }
  }

  static View mistakesIn(Filled filled) {
    return View.of("tools/mistakes").with("problems", filled.problems());
  }

  /** A result may link to a resource that no list has. */
  private Offering named(Visit visit) {
    ListKind kind = kindOf(visit);
    String name = visit.text("name");
    return lookout.survey(visit).items(kind).stream()
        .filter(item -> item.name().equals(name))
        .findFirst()
        .or(
            () ->
                Optional.of(new Shown("", name, Fields.EMPTY))
                    .filter(any -> kind == ListKind.RESOURCES))
        .map(item -> new Offering(kind, item))
        .orElseThrow(
            () ->
                Problem.notFound(
                    "This workspace does not offer '" + name + "'. Look for it under Tools."));
  }

  private static ListKind kindOf(Visit visit) {
    return Stream.of(ListKind.values())
        .filter(kind -> Offering.word(kind).equals(visit.text("kind")))
        .findFirst()
        .orElse(ListKind.TOOLS);
  }
}

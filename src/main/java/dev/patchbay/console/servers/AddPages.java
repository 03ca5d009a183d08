package dev.patchbay.console.servers;

import dev.patchbay.admin.ServerAdmin;
import dev.patchbay.config.ConfigException;
import dev.patchbay.console.Formats;
import dev.patchbay.console.Problem;
import dev.patchbay.console.Reply;
import dev.patchbay.console.Role;
import dev.patchbay.console.Routes;
import dev.patchbay.console.View;
import dev.patchbay.console.Visit;
import dev.patchbay.protocol.Fields;
import dev.patchbay.registry.Installation;
import dev.patchbay.registry.Listing;
import dev.patchbay.registry.Registry;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The three ways to add servers: a form, a pasted config, and the registry. */
public record AddPages(ServerAdmin admin, Supplier<Registry> registry) {
  private static final int MOST_LISTINGS = 30;
  private static final String VALUE = "value.";

  public void register(Routes all) {
    Routes routes = all.only(Role.ADMIN);
    routes.get("/servers/add", visit -> View.of("servers/add"));
    routes.post("/servers/add", this::add);
    routes.get("/servers/paste", visit -> View.of("servers/paste"));
    routes.post("/servers/paste", this::paste);
    routes.get("/servers/registry", visit -> View.of("servers/registry"));
    routes.post("/servers/registry", this::search);
    routes.get("/servers/install", this::questions);
    routes.post(
        "/servers/preview",
        visit -> View.of("servers/preview").with("installation", installation(visit)));
    routes.post("/servers/install", this::install);
  }

  private Reply add(Visit visit) {
    String name = visit.text("name").strip();
    Fields target = EntryForm.target(visit.text("target"));
    Fields entry = target.withDefaults(EntryForm.secrets(visit.text("secrets"), target.has("url")));
    entry = visit.flag("pin") ? entry.with("pin", true) : entry;
    admin.add(
        visit.identity(), name, visit.flag("personal") ? entry.with("credentials", "user") : entry);
    return added(name);
  }

  private static Reply added(String name) {
    return Reply.redirect(ServerView.address("status", name)).saying("Added '" + name + "'.");
  }

  private Reply paste(Visit visit) {
    ServerAdmin.Pasted pasted = admin.paste(visit.identity(), visit.text("config"));
    if (pasted.added().isEmpty()) {
      throw Problem.invalid(
          pasted.leftOut().isEmpty()
              ? "There is no server in that."
              : String.join("\n", pasted.leftOut()));
    }
    if (!pasted.leftOut().isEmpty()) {
      return View.of("servers/pasted").with("pasted", pasted);
    }
    return pasted.added().size() == 1
        ? added(pasted.added().get(0))
        : Reply.redirect("/servers")
            .saying("Added " + Formats.count(pasted.added().size(), "server") + ".");
  }

  private Reply search(Visit visit) throws IOException {
    return View.of("servers/listings")
        .with("matches", registry.get().search(visit.text("q").strip(), MOST_LISTINGS));
  }

  private Reply questions(Visit visit) throws IOException {
    Listing listing = registry.get().find(visit.text("server"), "latest");
    View page = View.of("servers/install").with("listing", listing);
    try {
      return page.with("questions", Installation.questions(listing, kindIn(visit)))
          .with("obstacle", "");
    } catch (ConfigException e) {
      return page.with("questions", List.of()).with("obstacle", e.getMessage());
    }
  }

  private Reply install(Visit visit) throws IOException {
    String name = visit.text("name").strip();
    admin.install(visit.identity(), name, installation(visit));
    return added(name);
  }

  /** Of the version that the form was made for. */
  private Installation installation(Visit visit) throws IOException {
    Map<String, List<String>> values = new LinkedHashMap<>();
    for (String field : visit.parameters().keySet()) {
      if (field.startsWith(VALUE) && !visit.text(field).isBlank()) {
        values.put(field.substring(VALUE.length()), List.of(visit.text(field).strip()));
      }
    }
    return Installation.of(
        registry.get().find(visit.text("server"), visit.text("version")),
        kindIn(visit),
        values,
        question -> {
          throw Problem.invalid("The server needs " + question.name() + ". Fill that in.");
        });
  }

  private static @Nullable String kindIn(Visit visit) {
    return visit.text("kind").isEmpty() ? null : visit.text("kind");
  }
}

package dev.patchbay.console.playground;

import dev.patchbay.console.Reply;
import dev.patchbay.console.Role;
import dev.patchbay.console.Routes;
import dev.patchbay.console.View;
import dev.patchbay.console.Visit;
import dev.patchbay.playground.Choice;
import dev.patchbay.playground.Provider;
import dev.patchbay.playground.ProviderEntry;
import dev.patchbay.playground.ProviderFailure;
import dev.patchbay.playground.ProviderKind;
import dev.patchbay.playground.Providers;
import java.util.List;

/** Where admins set up providers, and where everyone gets the names of their models. */
public record ProviderPages(Providers providers) {
  private static final String PATH = "/playground/providers";

  public void register(Routes routes) {
    Routes admin = routes.only(Role.ADMIN);
    routes.get("/playground/models", visit -> withModels(View.of("playground/models"), visit));
    admin.get(PATH, this::list);
    admin.get(PATH + "/check", visit -> withModels(View.of("playground/check"), visit));
    admin.post(PATH, this::add);
    admin.post(PATH + "/change", this::change);
    admin.post(PATH + "/remove", this::remove);
    admin.post(PATH + "/library-model", this::setLibraryModel);
  }

  private View list(Visit visit) {
    return View.of("playground/providers")
        .with("providers", providers.list(visit.workspace()))
        .with("libraryModel", providers.libraryModel(visit.workspace()).orElse(null));
  }

  /** A provider that gives no list may still answer to a name that is typed. */
  private View withModels(View view, Visit visit) {
    try {
      return view.with("models", providers.models(visit.workspace(), visit.text("provider")));
    } catch (ProviderFailure e) {
      return view.with("models", List.of()).with("problem", e.getMessage());
    }
  }

  private Reply add(Visit visit) {
    ProviderEntry entry = entryOf(visit);
    providers.add(visit.identity(), entry);
    return Reply.redirect(PATH).saying(entry.name() + " is added.");
  }

  private Reply change(Visit visit) {
    providers.change(visit.identity(), entryOf(visit));
    return Reply.redirect(PATH).saying("Saved.");
  }

  private Reply remove(Visit visit) {
    providers.remove(visit.identity(), visit.text("name"));
    return Reply.redirect(PATH).saying(visit.text("name") + " is removed, with its key.");
  }

  private Reply setLibraryModel(Visit visit) {
    providers.answerWith(
        visit.identity(), visit.text("model").isEmpty() ? null : Choice.parse(visit.text("model")));
    return Reply.redirect(PATH).saying("Saved.");
  }

  private static ProviderEntry entryOf(Visit visit) {
    return new ProviderEntry(
        visit.text("name"),
        ProviderKind.named(visit.text("kind")),
        visit.text("url"),
        visit.text("key"),
        visit.number("timeout", Provider.USUAL_TIMEOUT_SECONDS));
  }
}

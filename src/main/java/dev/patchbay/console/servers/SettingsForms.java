package dev.patchbay.console.servers;

import dev.patchbay.admin.ServerAdmin;
import dev.patchbay.console.Page;
import dev.patchbay.console.Problem;
import dev.patchbay.console.Reply;
import dev.patchbay.console.Role;
import dev.patchbay.console.Routes;
import dev.patchbay.console.Visit;
import dev.patchbay.protocol.Fields;
import java.util.function.Function;

/** The forms on a stored server's page of settings. */
public record SettingsForms(ServerAdmin admin) {

  public void register(Routes all) {
    Routes routes = all.only(Role.ADMIN);
    routes.post("/servers/presentation", patching(SettingsForms::presentation));
    routes.post("/servers/target", patching(visit -> EntryForm.target(visit.text("target"))));
    routes.post("/servers/sign-in", patching(SettingsForms::signIn));
    routes.post("/servers/secret", patching(SettingsForms::secret));
    routes.post("/servers/enable", this::enable);
    routes.post("/servers/remove", this::remove);
  }

  private Page patching(Function<Visit, Fields> patch) {
    return visit -> {
      admin.change(visit.identity(), visit.text("name"), patch.apply(visit));
      return Reply.RELOAD.saying("Saved.");
    };
  }

  private static Fields presentation(Visit visit) {
    return Fields.of("prefix", visit.text("prefix").strip())
        .with("instructions", EntryForm.textOrNull(visit.text("instructions")))
        .with("pin", visit.flag("pin"));
  }

  /** An empty secret keeps the stored one, which the form cannot show. */
  private static Fields signIn(Visit visit) {
    Fields client = Fields.of("clientId", EntryForm.textOrNull(visit.text("clientId")));
    boolean keepsSecret = visit.text("clientSecret").isBlank() && !visit.text("clientId").isBlank();
    return Fields.of("credentials", visit.flag("personal") ? "user" : "workspace")
        .with(
            "oauth",
            keepsSecret
                ? client
                : client.with("clientSecret", EntryForm.textOrNull(visit.text("clientSecret"))));
  }

  /** With no value, it is removed. */
  private static Fields secret(Visit visit) {
    if (visit.text("secret").isBlank()) {
      throw Problem.invalid("Give the secret a name.");
    }
    return Fields.of(
        EntryForm.secretsKey(visit.flag("remote")),
        Fields.of(visit.text("secret").strip(), EntryForm.textOrNull(visit.text("value"))));
  }

  private Reply enable(Visit visit) {
    admin.setEnabled(visit.identity(), visit.text("name"), visit.flag("enabled"));
    return Reply.RELOAD.saying(visit.flag("enabled") ? "Enabled." : "Disabled.");
  }

  private Reply remove(Visit visit) {
    admin.remove(visit.identity(), visit.text("name"));
    return Reply.redirect("/servers").saying("Removed '" + visit.text("name") + "'.");
  }
}

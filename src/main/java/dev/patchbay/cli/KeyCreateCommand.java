package dev.patchbay.cli;

import dev.patchbay.access.Key;
import dev.patchbay.access.Keys;
import dev.patchbay.admin.KeyAdmin;
import dev.patchbay.admin.Rows;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "create",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Make a key for one workspace, and print it. It is shown only this once.")
final class KeyCreateCommand extends HomeCommand {
  @Option(
      names = "--user",
      paramLabel = "NAME",
      description = "Whose it is. Default: a user of its own.")
  private @Nullable String user;

  @Option(
      names = "--tools",
      paramLabel = "GLOB",
      split = ",",
      description =
          "Only the tools and prompts that match. SERVER__* opens a server's resources too.")
  private @Nullable List<String> tools;

  @Option(
      names = "--admin",
      description = "Let it manage its workspace, in the console and the API.")
  private boolean admin;

  @Option(
      names = "--expires",
      paramLabel = "WHEN",
      description = "After a time, such as 12h or 30d, or at a date or time in ISO 8601.")
  private @Nullable String expires;

  @Option(names = "--json", description = "Print a JSON object, with the key and its details.")
  private boolean json;

  KeyCreateCommand(Sources sources) {
    super(sources);
  }

  @Override
  void run(Home home) {
    List<String> patterns =
        tools == null ? Identity.EVERY_TOOL : tools.stream().map(String::strip).toList();
    long expiry = expires == null ? Key.NEVER : Times.future("--expires", expires).toEpochMilli();
    Keys.Grant grant =
        KeyAdmin.checked(
            new Keys.Grant(sources.existingWorkspace(home), user, patterns, admin, expiry));
    boolean first = home.keys().all().isEmpty();
    Keys.Issued issued = home.keys().create(grant);
    sources
        .terminal
        .writer()
        .println(
            json
                ? Fields.of("key", issued.secret()).withDefaults(Rows.of(issued.key()))
                : issued.secret());
    say(
        "Key "
            + issued.key().identity().id()
            + " is for the workspace '"
            + grant.workspace()
            + "'. It is not shown again.");
    if (first) {
      say("This is the first key. From now on every HTTP client needs one, on this machine too.");
    }
  }
}

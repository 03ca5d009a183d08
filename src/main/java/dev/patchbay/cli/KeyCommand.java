package dev.patchbay.cli;

import dev.patchbay.access.Key;
import dev.patchbay.admin.Rows;
import dev.patchbay.config.ConfigException;
import dev.patchbay.protocol.Fields;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "key",
    description = "Make and revoke the keys that HTTP clients send as bearer tokens.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  patchbay key create --user ci --tools 'files__read_*,memory__*' --expires 30d",
      "  patchbay key revoke 1a2b3c4d"
    })
final class KeyCommand {
  private KeyCommand() {}

  static CommandLine of(Sources sources) {
    return new CommandLine(new KeyCommand())
        .addSubcommand(new KeyCreateCommand(sources))
        .addSubcommand(new ListAll(sources))
        .addSubcommand(new Revoke(sources))
        .addSubcommand(new Reset(sources));
  }

  @Command(
      name = "list",
      abbreviateSynopsis = true,
      description = "List the keys of every workspace. The keys themselves are not stored.")
  private static final class ListAll extends HomeCommand {
    @Option(names = "--json", description = "Print a JSON array.")
    private boolean json;

    ListAll(Sources sources) {
      super(sources);
    }

    @Override
    void run(Home home) {
      List<Fields> rows =
          home.keys().all().stream()
              .filter(key -> sources.includes(Objects.toString(key.identity().workspace())))
              .map(Rows::of)
              .toList();
      new Table("id", "status", "workspace", "user", "tools", "admin", "created", "expires")
          .print(rows, json, "There are no keys.", sources.terminal);
    }
  }

  @Command(
      name = "revoke",
      abbreviateSynopsis = true,
      description = "End a key, and its open sessions and streams.")
  private static final class Revoke extends HomeCommand {
    @Parameters(paramLabel = "KEY", description = "The key, or its id.")
    private String keyOrId = "";

    Revoke(Sources sources) {
      super(sources);
    }

    @Override
    void run(Home home) {
      say(
          "Revoked the key "
              + home.keys()
                  .revoke(keyOrId.strip())
                  .orElseThrow(
                      () -> new ConfigException("There is no such key. See 'patchbay key list'."))
              + ".");
    }
  }

  @Command(
      name = "reset",
      abbreviateSynopsis = true,
      description =
          "Delete the revoked and expired keys, if no other is left, so that clients on this machine need none again.")
  private static final class Reset extends HomeCommand {
    Reset(Sources sources) {
      super(sources);
    }

    @Override
    void run(Home home) {
      long valid = home.keys().all().stream().filter(Key::isValid).count();
      if (valid > 0) {
        throw new ConfigException("Some keys are still valid (" + valid + "). Revoke them first.");
      }
      home.keys().deleteAll();
      say("There are no keys. HTTP clients on this machine are served without one.");
    }
  }
}

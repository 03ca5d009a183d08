package dev.patchbay.cli;

import dev.patchbay.store.Backup;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "backup",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Copy the store into one file. Gateways may go on running.",
    footerHeading = "%nExamples:%n",
    footer = {"  patchbay backup monday.db", "  patchbay backup latest.db --with-key --force"})
final class BackupCommand extends HomeCommand {
  @Parameters(paramLabel = "FILE", description = "The file to make.")
  private Path file = Path.of("");

  @Option(
      names = "--with-key",
      description = "Put the key to the secrets in the file, so that whoever has it can read them.")
  private boolean withKey;

  @Option(names = "--force", description = "Replace the file if it exists.")
  private boolean force;

  BackupCommand(Sources sources) {
    super(sources);
  }

  @Override
  void run(Home home) {
    boolean hasSecrets = new Backup(home.store(), home.vault()).writeTo(file, withKey, force);
    say("Backed up the store to " + file + ". No config file, such as config.json, is included.");
    if (!hasSecrets) {
      say("It has no secrets, so no key is included or needed.");
    } else if (withKey) {
      say("The key is included, so whoever can read the backup can read its secrets.");
    } else {
      say(
          "The key is not included. A restore needs it, so keep a copy of "
              + home.vault().file()
              + " in another place, or use --with-key.");
    }
  }
}

package dev.patchbay.cli;

import dev.patchbay.store.Restore;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "restore",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Make a backup the store of a home that has none.",
    footerHeading = "%nExamples:%n",
    footer = {"  patchbay restore monday.db --key /mnt/safe/secret.key"})
final class RestoreCommand extends HomeCommand {
  @Parameters(paramLabel = "FILE", description = "A file that 'backup' made.")
  private Path file = Path.of("");

  @Option(
      names = "--key",
      paramLabel = "FILE",
      description = "The key to its secrets. Default: the one in the backup, or else the home's.")
  private @Nullable Path keyFile;

  RestoreCommand(Sources sources) {
    super(sources);
  }

  @Override
  void run(Home home) {
    boolean hasSecrets = new Restore(home.store().home(), file).run(keyFile);
    say("Restored the store in " + home.store().home() + ". A backup has no config.json.");
    if (hasSecrets) {
      say("The key to its secrets is " + home.vault().file() + ".");
    }
  }
}

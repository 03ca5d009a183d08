package dev.patchbay.cli;

import dev.patchbay.search.Index;
import dev.patchbay.store.Dialect;
import dev.patchbay.store.Restore;
import dev.patchbay.store.Store;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "restore",
    sortOptions = false,
    abbreviateSynopsis = true,
    description =
        "Make a backup the store of a home that has none, or of an empty PostgreSQL database.",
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
    Store store = home.store();
    boolean hasSecrets = new Restore(store, file).run(keyFile, Index::rebuild);
    say("Restored the store in " + store.name() + ". A backup has no config.json.");
    if (hasSecrets) {
      say(
          store.dialect() == Dialect.POSTGRES
              ? "Its secrets now open with PATCHBAY_SECRET, and nodes need no secret.key."
              : "The key to its secrets is " + home.vault().file() + ".");
    }
  }
}

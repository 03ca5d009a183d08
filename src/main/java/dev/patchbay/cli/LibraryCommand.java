package dev.patchbay.cli;

import dev.patchbay.config.Config;
import dev.patchbay.config.ConfigException;
import dev.patchbay.library.Feed;
import dev.patchbay.library.Library;
import dev.patchbay.library.Viewer;
import dev.patchbay.net.Web;
import dev.patchbay.protocol.Identity;
import dev.patchbay.search.EmbeddingException;
import dev.patchbay.search.Index;
import dev.patchbay.search.Models;
import java.io.IOException;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/** A command that works on the library, as one of its users. */
abstract class LibraryCommand extends HomeCommand {
  @Option(
      names = "--user",
      paramLabel = "NAME",
      description = "Act as this user, with their personal documents. Default: the operator.")
  private String user = Identity.OPERATOR.user();

  LibraryCommand(Sources sources) {
    super(sources);
  }

  /** The event loop starts only if an embedding endpoint needs it. */
  @Override
  final void run(Home home) throws IOException {
    if (user.isBlank()) {
      throw new ConfigException("--user is empty. Name a user that 'patchbay key list' shows.");
    }
    Config config = sources.withStored(home);
    String workspace = sources.existingWorkspace(home);
    Supplier<Web> web =
        () -> EventLoop.start().web(config.settings().egress(), sources.terminal.environment());
    Viewer viewer =
        Viewer.of(workspace, user)
            .reading(Feed.allIn(config, sources.config.file(), workspace), Identity.EVERY_TOOL);
    try (Index index = new Index(home.store(), new Models(config::settings, web))) {
      run(new Library(home.store(), index), viewer);
    }
  }

  abstract void run(Library library, Viewer viewer) throws IOException;

  /** Keeps line breaks and tabs, and none of the other control characters. */
  void print(String text) {
    sources
        .terminal
        .writer()
        .println(
            text.replace("\r\n", "\n").replaceAll("[\\p{Cc}&&[^\\n\\t]]", " ").stripTrailing());
  }

  /** Keywords work whatever happens here. */
  static void embed(Library library) {
    try (ProgressBar bar = new ProgressBar("Embedding")) {
      library.index().embedAll(progress -> bar.show(progress.done(), progress.total()));
    } catch (EmbeddingException e) {
      say(String.valueOf(e.getMessage()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}

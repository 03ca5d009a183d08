package dev.patchbay.cli;

import dev.patchbay.config.Hosting;
import dev.patchbay.console.Sessions;
import dev.patchbay.console.Tickets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "console",
    abbreviateSynopsis = true,
    description = "Print a link that signs you in to the web console, once, as its operator.")
final class ConsoleCommand extends HomeCommand {
  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The port on which 'patchbay serve' listens. Default: 12006.")
  private @Nullable Integer port;

  @Option(names = "--sign-out-all", description = "First end every session, and void every link.")
  private boolean signsOutAll;

  ConsoleCommand(Sources sources) {
    super(sources);
  }

  @Override
  void run(Home home) {
    if (signsOutAll) {
      say("Sessions ended: " + Sessions.endAll(home.store()) + ".");
    }
    Hosting hosting = sources.config.read().settings().hosting();
    String local =
        (hosting.tls() == null ? "http" : "https")
            + "://127.0.0.1:"
            + Objects.requireNonNullElse(port, hosting.port());
    sources
        .terminal
        .writer()
        .println(ConsoleWiring.links(home).stored(hosting.publicBase().orElse(local)));
    say(
        "The link works once, within "
            + Tickets.LIFETIME.toMinutes()
            + " minutes, while 'patchbay serve' runs.");
  }
}

package dev.patchbay.registry;

import dev.patchbay.activity.Installs;
import dev.patchbay.config.ConfigException;
import dev.patchbay.config.Egress;
import dev.patchbay.protocol.Fields;
import dev.patchbay.servers.StoredServer;
import dev.patchbay.servers.StoredServers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A registry's server, ready to be stored.
 *
 * @param summary what it runs or reaches, in lines that are fit to show and hold no secret
 * @param unset the optional values that were not given
 */
public record Installation(Fields entry, List<String> summary, List<String> unset) {
  /**
   * Takes the first usable form of the server, and fills it in.
   *
   * @param kind npm, pypi, oci or remote; null for any
   * @param values by the name of each input
   * @param ask for a required value that is not among them
   */
  public static Installation of(
      Listing listing,
      @Nullable String kind,
      Map<String, List<String>> values,
      Function<Question, Optional<String>> ask) {
    Inputs inputs = new Inputs(values, ask);
    Offer.Draft draft = choose(listing, kind).draft(inputs);
    inputs.check();
    List<String> summary = new ArrayList<>(draft.lines());
    if (!listing.status().equals("active")) {
      summary.add("Warning: " + listing.statusSentence());
    }
    return new Installation(
        draft.entry(), summary.stream().map(Listing::visible).toList(), inputs.unset());
  }

  /** All that the form of the server leaves to whoever installs it. */
  public static List<Question> questions(Listing listing, @Nullable String kind) {
    Inputs inputs = new Inputs(Map.of(), question -> Optional.empty());
    choose(listing, kind).draft(inputs);
    return inputs.questions();
  }

  private static Offer choose(Listing listing, @Nullable String kind) {
    List<String> obstacles = new ArrayList<>();
    for (Offer offer : listing.offers()) {
      if (kind == null || kind.equalsIgnoreCase(offer.kind())) {
        Optional<String> obstacle = offer.obstacle();
        if (obstacle.isEmpty()) {
          return offer;
        }
        obstacles.add(offer.kind() + ": " + obstacle.get());
      }
    }
    if (obstacles.isEmpty()) {
      obstacles.add(
          listing.kinds().isEmpty()
              ? "It lists neither a package nor a URL"
              : "It does not come as " + kind + ". Use one of " + listing.kinds());
    }
    throw new ConfigException(
        listing.name() + " cannot be installed. " + String.join(". ", obstacles) + ".");
  }

  /** Fails if it could not be used here, as when its command is not allowed. */
  public StoredServer asServer(
      String workspace, String name, Path home, Map<String, String> environment, Egress egress) {
    StoredServer server =
        new StoredServer(
            workspace, name, StoredServer.withPresentPath(entry, environment), false, true);
    server.check(home, environment, egress);
    return server;
  }

  public static void save(StoredServer server, StoredServers servers) {
    servers.add(List.of(server));
    new Installs(servers.store()).installed(server.workspace(), server.name());
  }
}

package dev.patchbay.registry;

import dev.patchbay.config.ConfigException;
import dev.patchbay.config.Egress;
import dev.patchbay.config.Reach;
import dev.patchbay.net.Web;
import dev.patchbay.net.WebReply;
import dev.patchbay.net.WebRequest;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.RpcException;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the API of the official MCP registry, or of a private one. */
public final class Registry {
  public static final String TOKEN = "PATCHBAY_REGISTRY_TOKEN";

  private static final URI OFFICIAL = URI.create("https://registry.modelcontextprotocol.io");
  private static final int PAGE_SIZE = 100;
  private static final int MAX_PAGES = 1000;

  /** The first servers that match, and whether the registry may have others. */
  public record Matches(List<Listing> listings, boolean more) {}

  private final Web web;
  private final URI url;
  private final Reach reach;
  private final String token;

  /** A null URL means the official registry, which never gets the token. */
  public Registry(Web web, @Nullable URI url, Egress egress, Map<String, String> environment) {
    this.web = web;
    this.url = url == null ? OFFICIAL : url;
    this.reach = egress.reach(List.of(this.url.getHost()));
    boolean isOfficial = this.url.getHost().equalsIgnoreCase(OFFICIAL.getHost());
    this.token = isOfficial ? "" : environment.getOrDefault(TOKEN, "");
  }

  /** The latest version of each server whose name contains the query. */
  public Matches search(String query, int limit) throws IOException {
    String filter = query.isEmpty() ? "" : "&search=" + WebRequest.escape(query);
    List<Listing> listings = new ArrayList<>();
    Set<String> cursors = new HashSet<>();
    String cursor = "";
    do {
      if (!cursors.add(cursor) || cursors.size() > MAX_PAGES) {
        throw failure("has pages without end");
      }
      String from = cursor.isEmpty() ? "" : "&cursor=" + WebRequest.escape(cursor);
      String page = "?version=latest&limit=" + Math.min(limit, PAGE_SIZE) + filter + from;
      Fields reply = read(get(page), "servers");
      reply.elements("servers").stream()
          .map(Listing::of)
          .filter(listing -> !listing.isDeleted() && !listing.name().isEmpty())
          .forEach(listings::add);
      cursor = Listing.text(reply.fields("metadata"), "nextCursor");
    } while (!cursor.isEmpty() && listings.size() < limit);
    return new Matches(
        listings.stream().limit(limit).toList(), !cursor.isEmpty() || listings.size() > limit);
  }

  /** The version may be "latest". */
  public Listing find(String name, String version) throws IOException {
    if (!name.matches("[\\w.-]+/[\\w.-]+")) {
      throw new ConfigException(
          "Give the server's whole name, as in com.example/files. 'patchbay registry search' finds it.");
    }
    WebReply reply = get("/" + WebRequest.escape(name) + "/versions/" + WebRequest.escape(version));
    if (reply.status() == 404) {
      String which = version.equals("latest") ? "" : " in version " + version;
      throw new IOException(
          "The registry has no " + name + which + ". See 'patchbay registry search'.");
    }
    Listing listing = Listing.of(read(reply, "server"));
    if (!listing.name().equals(name)
        || !(version.equals("latest") || version.equals(listing.version()))) {
      throw failure("answered with " + listing.name() + " " + listing.version() + " instead");
    }
    if (listing.isDeleted()) {
      throw new IOException(listing.statusSentence() + " Choose another version or server.");
    }
    return listing;
  }

  private WebReply get(String rest) throws IOException {
    String base = url.toString().replaceFirst("(/v0(\\.1)?(/servers)?)?/*([?#].*)?$", "");
    WebRequest request =
        WebRequest.of("GET", URI.create(base + "/v0.1/servers" + rest), reach)
            .withHeader("Accept", "application/json");
    return web.send(
        token.isEmpty() ? request : request.withHeader("Authorization", "Bearer " + token));
  }

  private Fields read(WebReply reply, String expectedKey) throws IOException {
    if (reply.status() == 401 || reply.status() == 403) {
      throw new IOException(
          "The registry refused the request with %d. Set %s to a token that it accepts."
              .formatted(reply.status(), TOKEN));
    }
    if (!reply.isOk()) {
      throw failure("answered " + reply.status());
    }
    Fields body;
    try {
      body = Json.parse(reply.body()).fields();
    } catch (RpcException notJson) {
      throw failure("did not answer in JSON");
    }
    if (!body.has(expectedKey)) {
      throw failure("did not answer as an MCP registry does");
    }
    return body;
  }

  private IOException failure(String what) {
    return new IOException(
        "The registry at " + url.getHost() + " " + what + ". Check its URL, or try again later.");
  }
}

package dev.patchbay.catalog;

import dev.patchbay.config.Glob;
import dev.patchbay.config.ServerConfig.Source;
import dev.patchbay.protocol.ListKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The merged resources and templates. URIs stay as they are, so that links work. Only where servers
 * share one does the later get a distinct form, {@code patchbay://SERVER/URI}.
 */
public final class ResourceTable {
  private static final String SCHEME = "patchbay://";

  /** Hosts take only this scheme for an app's page. */
  private static final String APP_SCHEME = "ui://";

  private static final String APP_DISTINCT = APP_SCHEME + "patchbay.";

  private record Template(String server, Glob glob) {}

  private record Claim(String server, String uri) {}

  private final Map<String, Offer> offers = new HashMap<>();
  private final Map<String, String> serversByHost = new HashMap<>();
  private final Map<String, String> firstClaimant = new HashMap<>();
  private final Set<Claim> claims = new HashSet<>();
  private final Set<Claim> hidden = new HashSet<>();
  private final List<Template> templates = new ArrayList<>();
  private final List<Template> hiddenTemplates = new ArrayList<>();
  private final List<String> serversWithResources = new ArrayList<>();
  final List<Shown> shownResources = new ArrayList<>();
  final List<Shown> shownTemplates = new ArrayList<>();

  ResourceTable(List<Offer> inOrder) {

    for (Offer offer : inOrder) {
      String server = offer.server().name();
      offers.put(server, offer);
      serversByHost.put(Names.host(server), server);
      if (offer.hasResources() && offer.server().source() != Source.BUILT_IN) {
        serversWithResources.add(server);
      }
      add(offer, ListKind.RESOURCES, shownResources);
      add(offer, ListKind.TEMPLATES, shownTemplates);
      offer.all(ListKind.TOOLS).stream()
          .map(tool -> Apps.uriOf(tool.definition()))
          .filter(Objects::nonNull)
          .forEach(uri -> claim(server, uri));
    }
    templates.sort(Comparator.comparingInt(template -> -template.glob.specificity()));
  }

  private void add(Offer offer, ListKind kind, List<Shown> shown) {
    String server = offer.server().name();
    for (Item item : offer.all(kind)) {
      boolean hide = offer.hides(kind, item);
      if (kind == ListKind.TEMPLATES) {
        (hide ? hiddenTemplates : templates)
            .add(new Template(server, Glob.ofUriTemplate(item.key())));
      }
      if (hide) {
        hidden.add(new Claim(server, item.key()));
      } else if (claim(server, item.key())) {
        shown.add(new Shown(server, item.key(), item.definition()));
      } else {
        String uri = distinct(server, item.key());
        shown.add(new Shown(server, uri, item.definition().with(kind.key, uri)));
      }
    }
  }

  /** Whether the server has the URI to itself, or had it first. */
  private boolean claim(String server, String uri) {
    claims.add(new Claim(server, uri));
    return firstClaimant.computeIfAbsent(uri, key -> server).equals(server);
  }

  private static String distinct(String server, String uri) {
    return (uri.startsWith(APP_SCHEME) ? APP_DISTINCT : SCHEME) + Names.host(server) + "/" + uri;
  }

  /** The route that the lists give: by a distinct form, by a listed URI, or by a template. */
  public @Nullable Route find(String uri) {
    String scheme = uri.startsWith(SCHEME) ? SCHEME : APP_DISTINCT;
    int slash = uri.startsWith(scheme) ? uri.indexOf('/', scheme.length()) : -1;
    String named = slash < 0 ? null : serversByHost.get(uri.substring(scheme.length(), slash));
    if (named != null && !firstClaimant.containsKey(uri)) {
      return via(named, uri.substring(slash + 1));
    }
    String lister = firstClaimant.get(uri);
    if (lister != null) {
      return via(lister, uri);
    }
    return templates.stream()
        .filter(template -> template.glob.matches(uri))
        .map(template -> via(template.server, uri))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** The route to that server, unless it is gone or the operator hides the URI there. */
  public @Nullable Route via(String server, String uri) {
    Offer offer = offers.get(server);
    Claim claim = new Claim(server, uri);
    boolean refused =
        offer == null
            || offer.hides(uri)
            || hidden.contains(claim)
            || (!claims.contains(claim) && matchesAny(hiddenTemplates, claim));
    return refused ? null : new Route(server, uri);
  }

  private static boolean matchesAny(List<Template> candidates, Claim claim) {
    return candidates.stream()
        .anyMatch(
            template -> template.server.equals(claim.server) && template.glob.matches(claim.uri));
  }

  /** Those that a URI could belong to though no list has it. The built-in one has no such URIs. */
  public List<String> serversWithResources() {
    return serversWithResources;
  }

  /**
   * The form in which a client can use a URI that the server gave.
   *
   * @param linker the server that gave this client the same URI before, if any
   */
  public String shownUri(String server, String uri, @Nullable String linker) {
    Claim claim = new Claim(server, uri);
    Route route = find(uri);
    if (route == null) {
      return linker == null || linker.equals(server) ? uri : distinct(server, uri);
    }
    boolean leadsElsewhere = !route.server().equals(server);
    return leadsElsewhere && (claims.contains(claim) || matchesAny(templates, claim))
        ? distinct(server, uri)
        : uri;
  }
}

package dev.patchbay.config;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How the HTTP endpoint is offered.
 *
 * @param port for when the command line names none
 * @param publicUrl the address at which clients reach it through an ingress
 */
public record Hosting(
    int port,
    List<String> allowedOrigins,
    @Nullable URI publicUrl,
    @Nullable Tls tls,
    @Nullable IdentityProvider identityProvider) {
  static final Hosting DEFAULT = new Hosting(12006, List.of(), null, null, null);

  /** Two PEM files. */
  public record Tls(Path certFile, Path keyFile) {}

  /** The public URL without the endpoint's path or a slash at its end. */
  public Optional<String> publicBase() {
    return Optional.ofNullable(publicUrl).map(url -> url.toString().replaceFirst("(/mcp)?/?$", ""));
  }

  static Hosting read(Section root, Path folder, Map<String, String> environment) {
    return new Hosting(
        root.section("hosting", "\"hosting\"").integer("port", 0, 65535, DEFAULT.port),
        origins(root),
        url(root, "publicUrl"),
        tls(root, folder),
        IdentityProvider.read(root, folder, environment));
  }

  private static List<String> origins(Section root) {
    List<String> origins = root.texts("allowedOrigins");
    for (String origin : origins) {
      if (!origin.matches("\\*|[a-z][a-z0-9+.-]*://[^/*\\s]+")) {
        throw root.error(
            "allowedOrigins",
            "'"
                + origin
                + "' is not an origin. Write it as https://app.example.com, with no path.");
      }
    }
    return origins;
  }

  static @Nullable URI url(Section root, String key) {
    String text = root.text(key);
    return text == null ? null : root.checked(key, () -> Target.Remote.parseUrl(text));
  }

  private static @Nullable Tls tls(Section root, Path folder) {
    Section tls = root.section("tls", "\"tls\"");
    Path certFile = PemFiles.named(tls, "certFile", folder);
    Path keyFile = PemFiles.named(tls, "keyFile", folder);
    tls.refuseUnreadKeys();
    if (certFile != null && keyFile != null) {
      return new Tls(certFile, keyFile);
    }
    if (certFile != null || keyFile != null) {
      throw root.error("tls", "\"tls\" has only one of \"certFile\" and \"keyFile\". Give both.");
    }
    return null;
  }
}

package dev.patchbay.playground;

import dev.patchbay.config.Config;
import dev.patchbay.config.Reach;
import dev.patchbay.io.Texts;
import dev.patchbay.net.Web;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.store.Sql;
import dev.patchbay.store.Store;
import java.net.URI;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The model providers of each workspace. A key goes in and never comes out, except to the URL that
 * it was given for. Every method blocks, and an identity must name its workspace.
 */
public final class Providers {
  private static final String SELECT = "SELECT * FROM model_providers WHERE workspace = ?";

  private final Store store;
  private final Web web;
  private final Supplier<Config> config;

  public Providers(Store store, Web web, Supplier<Config> config) {
    this.store = store;
    this.web = web;
    this.config = config;
  }

  public List<Provider> list(String workspace) {
    return store.query(SELECT + " ORDER BY lower(name)", Providers::read, workspace);
  }

  public void add(Identity admin, ProviderEntry entry) {
    String workspace = managedBy(admin);
    store.change(
        sql -> {
          if (find(sql, workspace, entry.name()).isPresent()) {
            throw RpcException.invalidParams(
                "There is a provider named '" + entry.name() + "' already. Choose another name.");
          }
          if (entry.key().isEmpty() && entry.kind() != ProviderKind.COMPATIBLE) {
            throw RpcException.invalidParams("Give the API key for " + entry.kind().label + ".");
          }
          sql.ensureWorkspace(workspace);
          sql.update(
              "INSERT INTO model_providers (workspace, name, kind, url, trusted, sealed_key, timeout_seconds, library_model) VALUES (?, ?, ?, ?, ?, ?, ?, '')",
              workspace,
              entry.name(),
              entry.kind().id(),
              entry.url(),
              isOperator(admin),
              sealedKey(sql, workspace, entry),
              entry.timeoutSeconds());
        });
  }

  /** Replaces the URL, the timeout and, if one is given, the key. The kind stays. */
  public void change(Identity admin, ProviderEntry entry) {
    String workspace = managedBy(admin);
    store.change(
        sql -> {
          Provider stored =
              find(sql, workspace, entry.name()).orElseThrow(() -> unknown(entry.name()));
          boolean moves = !stored.url().equals(entry.url());
          if (moves && stored.hasKey() && entry.key().isEmpty()) {
            throw RpcException.invalidParams(
                "The stored key goes only to the URL that it was given for. Enter the key again.");
          }
          sql.update(
              "UPDATE model_providers SET url = ?, trusted = (trusted AND url = ?) OR ?, timeout_seconds = ?, sealed_key = coalesce(?, sealed_key) WHERE workspace = ? AND name = ?",
              entry.url(),
              entry.url(),
              isOperator(admin),
              entry.timeoutSeconds(),
              sealedKey(sql, workspace, entry),
              workspace,
              entry.name());
        });
  }

  public void remove(Identity admin, String name) {
    String workspace = managedBy(admin);
    if (store.write(
            sql ->
                sql.update(
                    "DELETE FROM model_providers WHERE workspace = ? AND name = ?",
                    workspace,
                    name))
        == 0) {
      throw unknown(name);
    }
  }

  /** Sets the model that answers {@code pluggedin_ask_knowledge_base}; null for none. */
  public void answerWith(Identity admin, @Nullable Choice choice) {
    String workspace = managedBy(admin);
    store.change(
        sql -> {
          sql.update(
              "UPDATE model_providers SET library_model = '' WHERE workspace = ?", workspace);
          if (choice != null
              && sql.update(
                      "UPDATE model_providers SET library_model = ? WHERE workspace = ? AND name = ?",
                      choice.model(),
                      workspace,
                      choice.provider())
                  == 0) {
            throw unknown(choice.provider());
          }
        });
  }

  public Optional<Choice> libraryModel(String workspace) {
    return list(workspace).stream()
        .filter(provider -> !provider.libraryModel().isEmpty())
        .map(provider -> new Choice(provider.name(), provider.libraryModel()))
        .findFirst();
  }

  /**
   * Asks the provider for the names of its models.
   *
   * @throws ProviderFailure if it does not give them
   */
  public List<String> models(String workspace, String name) {
    return open(workspace, name).models();
  }

  ProviderApi open(String workspace, String name) {
    return store
        .<Optional<ProviderApi>>read(
            Optional.empty(),
            sql ->
                sql.first(
                    SELECT + " AND name = ?",
                    row -> {
                      Provider provider = read(row);
                      String key =
                          provider.hasKey()
                              ? store
                                  .vault()
                                  .open(sql, purpose(workspace, name), row.getString("sealed_key"))
                              : "";
                      return new ProviderApi(
                          provider, key, reachOf(provider, row.getBoolean("trusted")), web);
                    },
                    workspace,
                    name))
        .orElseThrow(() -> unknown(name));
  }

  /** Only the host itself is trusted, and not where it may redirect to. */
  private Reach reachOf(Provider provider, boolean trusted) {
    boolean isNamed = trusted || provider.url().equals(provider.kind().usualUrl);
    return config
        .get()
        .settings()
        .egress()
        .reach(isNamed ? List.of(URI.create(provider.url()).getHost()) : List.of());
  }

  private @Nullable String sealedKey(Sql sql, String workspace, ProviderEntry entry)
      throws SQLException {
    return entry.key().isEmpty()
        ? null
        : store.vault().seal(sql, purpose(workspace, entry.name()), entry.key());
  }

  private static Optional<Provider> find(Sql sql, String workspace, String name)
      throws SQLException {
    return sql.first(SELECT + " AND name = ?", Providers::read, workspace, name);
  }

  private static Provider read(ResultSet row) throws SQLException {
    return new Provider(
        row.getString("name"),
        ProviderKind.named(row.getString("kind")),
        row.getString("url"),
        row.getString("sealed_key") != null,
        row.getInt("timeout_seconds"),
        row.getString("library_model"));
  }

  private static String managedBy(Identity admin) {
    if (!admin.admin()) {
      throw RpcException.forbidden("Only an admin of this workspace may manage its providers.");
    }
    return Objects.requireNonNull(admin.workspace());
  }

  private static boolean isOperator(Identity admin) {
    return admin.id().equals(Identity.OPERATOR.id());
  }

  private static String purpose(String workspace, String name) {
    return "the provider '" + name + "' in the workspace '" + workspace + "'";
  }

  private static RpcException unknown(String name) {
    return RpcException.invalidParams(
        "There is no provider '"
            + Texts.shorten(name, 100)
            + "' in this workspace. Choose another model.");
  }
}

package dev.patchbay.clients;

import dev.patchbay.config.ClientFile;
import dev.patchbay.config.ClientServer;
import dev.patchbay.config.Config;
import dev.patchbay.config.ConfigException;
import dev.patchbay.io.AtomicFile;
import dev.patchbay.io.PrivateFiles;
import dev.patchbay.servers.StoredServers;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts Patchbay in a client's file, in place of the entries that it serves. */
public final class Connector {
  /**
   * What was done to the file.
   *
   * @param kept the entries that Patchbay does not serve
   * @param backup null if there was no file, or it is as it was
   */
  public record Outcome(
      boolean changed, List<String> replaced, List<String> kept, @Nullable Path backup) {}

  private final Config config;
  private final KnownServers known;
  private final Places places;

  /** The config includes the stored servers. */
  public Connector(StoredServers store, Config config, String workspace, Places places) {
    this.config = config;
    this.known = new KnownServers(config, store, workspace);
    this.places = places;
  }

  public Outcome write(ClientApp client, GatewayEntry gateway) throws IOException {
    Path file = client.file(places);
    if (!file.toString().endsWith(".json")) {
      throw refusal(file, "only plain JSON is edited, as comments would be lost");
    }
    if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      PrivateFiles.createFolders(Objects.requireNonNull(file.getParent()));
      PrivateFiles.write(file, gateway.asFileOf(client).getBytes(StandardCharsets.UTF_8));
      return new Outcome(true, List.of(), List.of(), null);
    }
    List<Found> entries = userEntries(file);
    List<String> replaced = entries.stream().filter(known::serves).map(Found::name).toList();
    List<String> kept = entries.stream().filter(f -> !known.serves(f)).map(Found::name).toList();
    if (kept.contains(GatewayEntry.NAME)) {
      throw refusal(file, "its entry '" + GatewayEntry.NAME + "' is some other server");
    }
    String before = text(file);
    String after;
    try {
      after = gateway.addTo(before.isEmpty() ? "{}\n" : before, client, Set.copyOf(replaced));
    } catch (ConfigException e) {
      throw refusal(file, String.valueOf(e.getMessage()));
    }
    if (after.equals(before)) {
      return new Outcome(false, List.of(), kept, null);
    }
    return new Outcome(true, replaced, kept, replace(file, before, after));
  }

  /** All but Patchbay's own, and those that Claude Code keeps apart for a project. */
  private List<Found> userEntries(Path file) throws IOException {
    List<ClientServer> servers = ClientFile.read(file, true, places.environment()).servers();
    for (Path source : config.files()) {
      if (Files.exists(source) && Files.isSameFile(source, file)) {
        throw refusal(file, "Patchbay reads its servers from it. Import them, and drop --config");
      }
    }
    return servers.stream()
        .filter(server -> server.project() == null)
        .map(server -> new Found(file, server))
        .filter(
            found ->
                !found.name().equals(GatewayEntry.NAME)
                    || !found.isPatchbay(config.settings().hosting()))
        .toList();
  }

  private static String text(Path file) throws IOException {
    try {
      return Files.readString(file);
    } catch (CharacterCodingException e) {
      throw refusal(file, "it is not in UTF-8");
    }
  }

  /** Gives the backup, which takes the place of no earlier one. */
  private static Path replace(Path file, String before, String after) throws IOException {
    Path real = file.toRealPath();
    if (!Files.isWritable(real) || !Files.isWritable(real.getParent())) {
      throw refusal(file, "it or its folder is read-only");
    }
    Path backup = Path.of(file + ".patchbay-backup");
    for (int number = 2; Files.exists(backup, LinkOption.NOFOLLOW_LINKS); number++) {
      backup = Path.of(file + ".patchbay-backup-" + number);
    }
    PrivateFiles.write(backup, before.getBytes(StandardCharsets.UTF_8));
    AtomicFile.write(real, after.getBytes(StandardCharsets.UTF_8));
    return backup;
  }

  private static ConfigException refusal(Path file, String reason) {
    return new ConfigException(
        file
            + " is left as it is: "
            + reason
            + ". Without --write, the entry is printed to paste.");
  }
}

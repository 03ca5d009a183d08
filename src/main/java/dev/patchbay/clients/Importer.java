package dev.patchbay.clients;

import dev.patchbay.config.ClientFile;
import dev.patchbay.config.Config;
import dev.patchbay.config.ConfigException;
import dev.patchbay.config.Hosting;
import dev.patchbay.config.Target;
import dev.patchbay.protocol.Json;
import dev.patchbay.servers.StoredServer;
import dev.patchbay.servers.StoredServers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** One import: reads clients' files, decides what becomes of each entry, and then saves. */
public final class Importer {
  /** What becomes of an entry. */
  public enum Action {
    ADD,
    /** Added under another name, as its own is taken. */
    SUFFIX,
    /** The same as another entry of this import. */
    MERGE,
    /** Patchbay has it already. */
    PRESENT,
    SKIP,
    /** Its whole file cannot be read. */
    FAIL
  }

  /**
   * One line of the report. It holds no secret.
   *
   * @param entry its name in the file
   * @param server its name in Patchbay
   */
  public record Step(Action action, Path file, String entry, String server, String note) {}

  private final StoredServers store;
  private final String workspace;
  private final Places places;
  private final boolean withProjects;
  private final Hosting hosting;
  private final KnownServers known;
  private final List<Step> steps = new ArrayList<>();
  private final Map<String, StoredServer> additions = new LinkedHashMap<>();

  /** The config includes the stored servers. */
  public Importer(
      StoredServers store, Config config, String workspace, Places places, boolean withProjects) {
    this.store = store;
    this.workspace = workspace;
    this.places = places;
    this.withProjects = withProjects;
    this.hosting = config.settings().hosting();
    this.known = new KnownServers(config, store, workspace);
  }

  /** Looks at one file, and fails if that cannot be read. */
  public List<Step> planFile(Path named) {
    Path file = named.toAbsolutePath().normalize();
    return plan(read(file, userFiles().contains(file)));
  }

  /** Looks at the files of every known client, for the user and in the project. */
  public List<Step> planInstalled(Path project) {
    List<Path> userFiles = userFiles();
    Set<Path> files = new LinkedHashSet<>(userFiles);
    Stream.of(ClientApp.values()).forEach(client -> files.addAll(client.projectFiles(project)));
    files.removeIf(file -> !Files.isRegularFile(file));
    List<Found> found = new ArrayList<>();
    for (Path file : files) {
      if (!withProjects && !userFiles.contains(file)) {
        steps.add(new Step(Action.SKIP, file, "", "", "a project's file. Add --project."));
        continue;
      }
      try {
        found.addAll(read(file, userFiles.contains(file)));
      } catch (ConfigException e) {
        steps.add(new Step(Action.FAIL, file, "", "", String.valueOf(e.getMessage())));
      }
    }
    return plan(found);
  }

  /** Stores what was planned, all of it or none. */
  public void save() {
    if (!additions.isEmpty()) {
      store.add(List.copyOf(additions.values()));
    }
  }

  private List<Path> userFiles() {
    return Stream.of(ClientApp.values()).flatMap(app -> app.userFiles(places).stream()).toList();
  }

  private List<Found> read(Path file, boolean userLevel) {
    ClientFile read = ClientFile.read(file, userLevel, places.environment());
    read.leftOut().forEach(reason -> steps.add(new Step(Action.SKIP, file, "", "", reason)));
    return read.servers().stream().map(server -> new Found(file, server)).toList();
  }

  /** Enabled entries go first, so that a server which any client uses comes in enabled. */
  private List<Step> plan(List<Found> found) {
    found.stream()
        .sorted(Comparator.comparing(each -> !each.isEnabled()))
        .forEach(each -> steps.add(decide(each)));
    return List.copyOf(steps);
  }

  private Step decide(Found found) {
    if (found.isPatchbay(hosting)) {
      return skip(found, "it is Patchbay itself.");
    }
    if (found.entry().project() != null && !withProjects) {
      return skip(found, "it is for one project, " + found.entry().project() + ". Add --project.");
    }
    String twin = known.nameOf(found).orElse(null);
    if (twin != null) {
      boolean isNew = additions.computeIfPresent(twin, (name, s) -> from(found, s)) != null;
      return new Step(isNew ? Action.MERGE : Action.PRESENT, found.file(), found.name(), twin, "");
    }
    if (found.target() instanceof Target.Unusable unusable) {
      return skip(found, unusable.reason());
    }
    try {
      return add(found, StoredServer.checkName(known.freeName(found.name())));
    } catch (ConfigException e) {
      return skip(found, String.valueOf(e.getMessage()));
    }
  }

  private Step add(Found found, String name) {
    additions.put(name, from(found, found.toStored(workspace, name, places.environment())));
    known.add(name, found.entry().server());
    boolean suffixed = !name.equals(found.name());
    List<String> notes = new ArrayList<>();
    if (suffixed) {
      notes.add("another server has its name.");
    }
    if (!found.isEnabled()) {
      notes.add("it stays disabled.");
    }
    if (!found.target().equals(found.entry().server().target())) {
      notes.add("without mcp-remote; if it needs a sign-in, run 'patchbay login " + name + "'.");
    }
    notes.addAll(found.entry().warnings());
    Action action = suffixed ? Action.SUFFIX : Action.ADD;
    return new Step(action, found.file(), found.name(), name, String.join(" ", notes));
  }

  private static StoredServer from(Found found, StoredServer server) {
    List<Json> origins = new ArrayList<>(server.entry().elements(Found.ORIGINS));
    origins.add(Json.of(found.origin()));
    return server.withEntry(server.entry().with(Found.ORIGINS, Json.array(origins)));
  }

  private static Step skip(Found found, String reason) {
    return new Step(Action.SKIP, found.file(), found.name(), "", reason);
  }
}

package dev.patchbay.config;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The servers in a client's file, read so that they mean the same away from it.
 *
 * @param leftOut why each entry that is no server of its own was passed over
 */
public record ClientFile(List<ClientServer> servers, List<String> leftOut) {
  private static final String[] NOT_SETTINGS =
      "command args env passEnv envFile cwd url type headers disabled enabled verbatim".split(" ");

  /**
   * Reads a file, with variables from the environment and from a {@code .env} beside it.
   *
   * @param userLevel whether the client uses the file in every project
   * @throws ConfigException at a mistake outside the servers' entries
   */
  public static ClientFile read(Path file, boolean userLevel, Map<String, String> environment) {
    ClientFile read = new ClientFile(new ArrayList<>(), new ArrayList<>());
    // Some clients make an empty file before their first server.
    if (Files.isRegularFile(file) && file.toFile().length() == 0) {
      return read;
    }
    Section whole = new Section(Node.read(file), "the config");
    Section root = whole.withNode(whole.node().without("projects"));
    Map<String, String> variables = ConfigFile.variables(file, root.node(), environment);
    for (Entry entry : new ServerBlocks(root, file, variables, read.leftOut).entries()) {
      read.servers.add(
          userLevel && followsOpenProject(entry.written())
              ? resolve(entry.in(here()), here(), variables)
              : resolve(entry, null, variables));
    }
    for (Map.Entry<String, Node> project : whole.value("projects").members().entrySet()) {
      Path folder = whole.path("projects", here(), project.getKey());
      new ServerBlocks(root, file, variables, read.leftOut)
          .entriesOf(project.getValue(), folder)
          .forEach(entry -> read.servers.add(resolve(entry, folder, variables)));
    }
    return read;
  }

  /** Taking the user's home for "the open project" would hand a server all of it. */
  private static boolean followsOpenProject(Node written) {
    return written.mentions("${workspace")
        || Stream.concat(Stream.of(written.at("cwd")), written.at("args").elements().stream())
            .anyMatch(word -> word.text().matches("\\./?"));
  }

  private static ClientServer resolve(
      Entry entry, @Nullable Path project, Map<String, String> environment) {
    Node written = entry.written();
    Variables variables = new Variables(environment, entry.folder());
    if (written.mentions("mcp-remote")) {
      variables.keptInArgs.addAll(written.at("env").members().keySet());
    }
    ServerEntry reader = new ServerEntry(entry, variables);
    ServerConfig server = reader.read(ServerConfig.Source.FILE, ServerConfig.Startup.LAZY);
    if (!variables.unset.isEmpty()) {
      String names = String.join(", ", variables.unset.keySet());
      server =
          server.with(new Target.Unusable("it needs " + names + ". Set that, and import again."));
    } else if (server.target() instanceof Target.Command command && command.cwd() == null) {
      server = server.with(anchored(command, entry.folder()));
    }
    String settings =
        server.target() instanceof Target.Unusable ? "{}" : settings(entry, variables);
    return new ClientServer(server, written.toJson(), settings, project, reader.warnings);
  }

  private static String settings(Entry entry, Variables variables) {
    Node settings = entry.canonical(new ArrayList<>()).node().without(NOT_SETTINGS);
    Node oauth = settings.at("oauth").mapTexts(text -> variables.expand("oauth", text));
    return settings.without("oauth").plus("oauth", oauth).toJson();
  }

  /** Gives a command that names a relative path the folder to which that is relative. */
  private static Target anchored(Target.Command command, Path folder) {
    List<String> paths =
        Stream.concat(Stream.of(command.program()), command.args().stream())
            .map(word -> word.replaceFirst("^--?[\\w-]+=", ""))
            .filter(word -> word.matches(".*[./\\\\].*") && !new File(word).isAbsolute())
            .toList();
    boolean surelyRelative = paths.stream().anyMatch(path -> path.matches("\\.\\.?[/\\\\].*"));
    Path cwd =
        Stream.of(folder, here())
            .filter(base -> paths.stream().anyMatch(p -> new File(base.toFile(), p).exists()))
            .findFirst()
            .orElse(surelyRelative ? folder : null);
    return new Target.Command(command.program(), command.args(), command.env(), cwd);
  }

  private static Path here() {
    return Path.of("").toAbsolutePath();
  }
}

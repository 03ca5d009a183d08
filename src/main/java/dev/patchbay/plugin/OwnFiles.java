package dev.patchbay.plugin;

import static dev.patchbay.plugin.RealPaths.mayBeWithin;

import dev.patchbay.config.Config;
import dev.patchbay.config.PluginConfig;
import dev.patchbay.config.PluginConfig.Kind;
import dev.patchbay.config.PluginConfig.Setup;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.Target;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What no file tool may reach, whatever is allowed, since a model could read keys from it or run
 * code by it. Real paths are found anew for each call, as links change.
 *
 * @param programs what Patchbay runs, and the folder of plugins
 * @param scripts the JavaScript plugins, which run whatever they import
 */
record OwnFiles(
    Path config, List<Path> envFiles, Path home, List<Path> programs, List<Path> scripts) {
  private static final Pattern IMPORTABLE =
      Pattern.compile("(?is).*(\\.([mc]?[jt]s|node|wasm)|[/\\\\]package\\.json)");
  private static final Pattern RUNNABLE = Pattern.compile("(?i).*\\.([mc]?[jt]s|py|rb|sh|jar)");

  private static final List<String> CHECKOUT_CODE =
      List.of(
          "patchbay", "scripts", "src/main", "pom.xml", "jvm.options", "mvnw", ".mvn", ".build");

  static OwnFiles of(Config config, Path folder, Path home) {
    List<Path> programs = new ArrayList<>(List.of(folder.resolve(Setup.MODULES)));
    List<Path> scripts = new ArrayList<>();
    // The launcher builds from its checkout, so the sources there are code that Patchbay runs.
    fromLauncher("patchbay.launcher")
        .ifPresent(
            launcher -> CHECKOUT_CODE.forEach(name -> programs.add(launcher.resolveSibling(name))));
    fromLauncher("patchbay.installation").ifPresent(programs::add);
    fromLauncher("patchbay.cache").ifPresent(programs::add);
    Stream.concat(
            config.plugins().stream().map(PluginConfig::server),
            config.workspaces().values().stream().flatMap(List::stream))
        .map(ServerConfig::target)
        .forEach(
            target -> {
              if (target instanceof Target.Command command) {
                programs.addAll(programsOf(command));
              } else if (target instanceof Setup plugin && plugin.kind() != Kind.BUILT_IN) {
                programs.add(plugin.module());
                scripts.addAll(plugin.kind() == Kind.SCRIPT ? List.of(plugin.module()) : List.of());
              }
            });
    List<Path> files = config.files();
    return new OwnFiles(files.get(0), files.subList(1, files.size()), home, programs, scripts);
  }

  private static Optional<Path> fromLauncher(String property) {
    return Optional.ofNullable(System.getProperty(property)).map(Path::of);
  }

  private static List<Path> programsOf(Target.Command command) {
    Path cwd = Objects.requireNonNullElse(command.cwd(), Path.of(""));
    try {
      return Stream.concat(
              Stream.of(command.program()).filter(program -> program.matches(".*[/\\\\].*")),
              command.args().stream().filter(RUNNABLE.asMatchPredicate()))
          .map(cwd::resolve)
          .toList();
    } catch (InvalidPathException notAFile) {
      return List.of();
    }
  }

  /** Whether a change to the file would change what Patchbay runs. */
  boolean isCode(Path real) throws IOException {
    return mayBeWithin(real, RealPaths.of(config))
        || RealPaths.ofEach(programs).stream().anyMatch(program -> mayBeWithin(real, program))
        || RealPaths.ofEach(scripts).stream().anyMatch(script -> mayBeImported(real, script));
  }

  private static boolean mayBeImported(Path real, Path script) {
    Path folder = script.getParent();
    boolean beside =
        folder != null
            && mayBeWithin(real, folder)
            && IMPORTABLE.matcher(real.toString()).matches();
    return beside
        || Stream.iterate(folder, Objects::nonNull, Path::getParent)
            .flatMap(above -> Stream.of("node_modules", "package.json").map(above::resolve))
            .anyMatch(lookedUp -> mayBeWithin(real, lookedUp));
  }

  /** With a link to such a folder gone, new files could be put in place of Patchbay's. */
  boolean liesIn(Path realFolder) throws IOException {
    for (List<Path> own : List.of(List.of(config, home), envFiles, programs)) {
      for (Path path : own) {
        for (Path above = path.toAbsolutePath(); above != null; above = above.getParent()) {
          if (RealPaths.of(above).startsWith(realFolder)) {
            return true;
          }
        }
      }
    }
    return false;
  }
}

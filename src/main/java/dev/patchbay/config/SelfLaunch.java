package dev.patchbay.config;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Spots the entry by which a client starts this very gateway. Started from here, it would start
 * itself without end, or offer every tool twice. A bridge, or a gateway of other servers, is fine.
 */
public final class SelfLaunch {
  private SelfLaunch() {}

  static boolean is(Target target, Path config, Map<String, String> environment) {
    if (!(target instanceof Target.Command command) || !runsPatchbay(command)) {
      return false;
    }
    List<String> args =
        command.args().stream()
            .flatMap(arg -> Stream.of(arg.split("(?<=^--[\\w-]{1,40})=", 2)))
            .toList();
    if (Stream.of("--", "--url", "vulnmatter").anyMatch(args::contains)) {
      return false;
    }
    if (args.stream().anyMatch(arg -> names(arg, config, command))) {
      return true;
    }
    if (args.stream()
        .anyMatch(arg -> arg.matches("--config(-path)?|(?i).*\\.(jsonc?|ya?ml|toml)"))) {
      return false;
    }
    Map<String, String> env = command.env();
    String home = env.getOrDefault("PATCHBAY_HOME", Variables.userHome(environment) + "/.patchbay");
    boolean hasOwnServers =
        args.contains("--pluggedin-api-key")
            || env.keySet().stream()
                .anyMatch(name -> name.matches("PATCHBAY_HOME|(MASTER|PLUGGEDIN)_.*"));
    return !hasOwnServers
        || names(env.getOrDefault("MASTER_CONFIG_PATH", home + "/config.json"), config, command);
  }

  public static boolean runsPatchbay(Target.Command command) {
    return command.label().matches("(?i)patchbay(\\.(exe|cmd|bat))?")
        || (command.label().matches("(?i)java(\\.exe)?")
            && command.args().stream().anyMatch(arg -> arg.matches("(.*[/\\\\])?patchbay\\.jar")));
  }

  private static boolean names(String arg, Path config, Target.Command command) {
    Path cwd = command.cwd();
    File file =
        cwd == null || new File(arg).isAbsolute() ? new File(arg) : new File(cwd.toFile(), arg);
    try {
      return file.getCanonicalFile().equals(config.toFile().getCanonicalFile());
    } catch (IOException notAPath) {
      return false;
    }
  }
}

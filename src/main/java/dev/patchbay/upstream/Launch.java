package dev.patchbay.upstream;

import dev.patchbay.config.Target;
import dev.patchbay.upstream.ServerFailure.Kind;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out exactly what to start for a command: the file, its arguments and its environment. */
final class Launch {
  /** Path, home, locale, temp, proxy and CA settings, and what Windows needs to run anything. */
  private static final Pattern INHERITED =
      Pattern.compile(
          "PATH|HOME|USER|LOGNAME|SHELL|TERM|TZ|LANG|LANGUAGE|LC_\\w+|TMPDIR|TEMP|TMP"
              + "|(HTTPS?|ALL|NO)_PROXY|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS"
              + "|(REQUESTS|CURL)_CA_BUNDLE|PATHEXT|COMSPEC|SYSTEMROOT|SYSTEMDRIVE|USERNAME"
              + "|USERPROFILE|HOMEDRIVE|HOMEPATH|(LOCAL)?APPDATA|PROGRAMFILES",
          Pattern.CASE_INSENSITIVE);

  private final Target.Command command;
  private final boolean windows;
  private final Map<String, String> environment;

  Launch(Target.Command command, Map<String, String> parent) {
    this(command, parent, File.separatorChar == '\\');
  }

  Launch(Target.Command command, Map<String, String> parent, boolean windows) {
    this.command = command;
    this.windows = windows;
    this.environment = windows ? new TreeMap<>(String.CASE_INSENSITIVE_ORDER) : new TreeMap<>();
    environment.putAll(parent);
    environment.keySet().removeIf(name -> !INHERITED.matcher(name).matches());
    environment.putAll(command.env());
  }

  /** Looks at the file system, so it runs off the event loop. */
  ProcessBuilder prepare() {
    Path cwd = command.cwd();
    if (cwd != null && !Files.isDirectory(cwd)) {
      throw cannotStart(
          "its \"cwd\", " + cwd + ", is not a folder. Create it, or correct the path");
    }
    ProcessBuilder builder = new ProcessBuilder(commandLine(program(cwd).toString()));
    builder.environment().clear();
    builder.environment().putAll(environment);
    return builder.directory(cwd == null ? null : cwd.toFile());
  }

  /** Searches the child's PATH, where the JDK would search the gateway's. */
  private Path program(@Nullable Path cwd) {
    String name = command.program();
    Path base = cwd == null ? Path.of("").toAbsolutePath() : cwd;
    boolean isPath = name.contains("/") || (windows && name.contains("\\"));
    List<String> folders = isPath ? List.of("") : split("PATH", "", windows ? ";" : ":");
    List<String> endings = windows ? split("PATHEXT", ".COM;.EXE;.BAT;.CMD", ";") : List.of();
    for (String folder : folders) {
      for (String file : candidates(name, endings)) {
        Path candidate = base.resolve(folder).resolve(file);
        if (Files.isRegularFile(candidate) && Files.isExecutable(candidate)) {
          return candidate;
        }
      }
    }
    throw cannotStart(
        isPath
            ? "the command " + base.resolve(name) + " was not found, or is not executable"
            : "the command '"
                + name
                + "' was not found in "
                + String.join(", ", folders)
                + ". Install it, give its full path, or set PATH in the server's \"env\"");
  }

  /** On Windows a bare name is not tried: beside npx.cmd lies a shell script called npx. */
  private List<String> candidates(String name, List<String> endings) {
    if (!windows || name.matches("(?i).*\\.(com|exe|bat|cmd)")) {
      return List.of(name);
    }
    return endings.stream().map(ending -> name + ending).toList();
  }

  private List<String> split(String variable, String otherwise, String separator) {
    return Arrays.stream(environment.getOrDefault(variable, otherwise).split(separator, -1))
        .filter(part -> !part.isEmpty())
        .toList();
  }

  private List<String> commandLine(String program) {
    List<String> line = new ArrayList<>(List.of(program));
    if (!windows || !program.matches("(?i).*\\.(bat|cmd)")) {
      line.addAll(command.args());
      return line;
    }
    String script =
        Stream.concat(Stream.of(escapeForCmd(program)), command.args().stream().map(Launch::quote))
            .collect(Collectors.joining(" "));
    String shell = environment.getOrDefault("COMSPEC", "cmd.exe");
    return List.of(shell, "/d", "/s", "/c", '"' + script + '"');
  }

  /** Only cmd.exe runs a batch file. It reads the line, and the script's %* reads it again. */
  private static String quote(String argument) {
    if (argument.contains("\n") || argument.contains("\r")) {
      throw cannotStart("a batch file cannot take an argument with a line break");
    }
    String quoted = argument.replaceAll("(\\\\*)\"", "$1$1\\\\\"").replaceFirst("(\\\\+)$", "$1$1");
    return escapeForCmd(escapeForCmd('"' + quoted + '"'));
  }

  private static String escapeForCmd(String text) {
    return text.replaceAll("[()%!^\"<>&|;, ]", "^$0");
  }

  private static ServerFailure cannotStart(String reason) {
    return new ServerFailure(Kind.UNREACHABLE, "cannot start: " + reason + ".");
  }
}

package dev.patchbay.clients;

import dev.patchbay.config.ConfigException;
import dev.patchbay.config.Target;
import java.net.URI;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes {@code mcp-remote} off a remote server, which Patchbay can reach by itself. */
final class McpRemote {
  /** What may stand before the URL, with each program's folder and ending taken off. */
  private static final Pattern LAUNCH =
      Pattern.compile(
          "(cmd /c )?((npx|bunx|pnpx|(pnpm|yarn) dlx|npm exec) "
              + "((-y|--yes|-q|--quiet|--|(-p |--package[ =])mcp-remote(@\\S+)?) )*)?"
              + "mcp-remote(@[\\w.^~-]+)?( --)?");

  private static final int LONGEST_LAUNCH = 10;
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");

  /** They change how it connects, in ways that an entry cannot say. */
  private static final Pattern CONNECTION_VARIABLES =
      Pattern.compile("(?i)(NODE|SSL|MCP_REMOTE)_.*|.*_PROXY");

  private static final Set<String> IDLE_OPTIONS = Set.of("--allow-http", "--debug", "--silent");
  private static final Map<String, Target.Wire> TRANSPORTS =
      Map.of(
          "http-first", Target.Wire.AUTO,
          "sse-first", Target.Wire.AUTO,
          "http-only", Target.Wire.HTTP,
          "sse-only", Target.Wire.SSE);

  private McpRemote() {}

  /** Gives any other target back as it is, and also one with an option that would be lost. */
  static Target unwrap(Target target) {
    if (!(target instanceof Target.Command command)
        || command.env().keySet().stream().anyMatch(CONNECTION_VARIABLES.asMatchPredicate())) {
      return target;
    }
    List<String> args = command.args();
    String program = command.label().replaceFirst("(?i)\\.(cmd|exe)$", "");
    for (int length = Math.min(args.size(), LONGEST_LAUNCH); length >= 0; length--) {
      String launch = (program + " " + String.join(" ", args.subList(0, length))).strip();
      if (LAUNCH.matcher(launch).matches()) {
        try {
          return remote(args.subList(length, args.size()), command.env()).orElse(target);
        } catch (ConfigException notAUrlOrHeader) {
          return target;
        }
      }
    }
    return target;
  }

  private static Optional<Target> remote(List<String> args, Map<String, String> env) {
    URI url = null;
    Target.Wire wire = Target.Wire.AUTO;
    Map<String, String> headers = new LinkedHashMap<>();
    for (Iterator<String> rest = args.iterator(); rest.hasNext() && wire != null; ) {
      String word = rest.next();
      if (word.equals("--transport") && rest.hasNext()) {
        wire = TRANSPORTS.get(rest.next());
      } else if (word.equals("--header") && rest.hasNext()) {
        String[] header = fill(rest.next(), env).split(":", 2);
        if (header.length < 2) {
          return Optional.empty();
        }
        headers.put(header[0], Target.Remote.checkHeader(header[0], header[1]));
      } else if (url == null && !word.startsWith("-")) {
        url = Target.Remote.parseUrl(fill(word, env));
      } else if (!IDLE_OPTIONS.contains(word)) {
        return Optional.empty();
      }
    }
    return url == null || wire == null
        ? Optional.empty()
        : Optional.of(Target.Remote.of(url, wire, headers));
  }

  private static String fill(String text, Map<String, String> env) {
    return VARIABLE
        .matcher(text)
        .replaceAll(
            name -> Matcher.quoteReplacement(env.getOrDefault(name.group(1), name.group())));
  }
}

package dev.patchbay.plugin;

import dev.patchbay.config.Options;
import dev.patchbay.config.PluginConfig.Setup;
import dev.patchbay.config.Target;
import dev.patchbay.config.Words;
import dev.patchbay.protocol.Fields;
import dev.patchbay.tool.Results;
import dev.patchbay.tool.Tool;
import dev.patchbay.upstream.Commands;
import dev.patchbay.upstream.Commands.Outcome;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the commands that the operator allows. */
record ShellPlugin(Commands commands) implements Plugin {
  private static final String TOOL = "exec_command";
  private static final int DEFAULT_BUFFER_BYTES = 1024 * 1024;
  private static final int MAX_BUFFER_BYTES = 32 * 1024 * 1024;
  private static final int DEFAULT_TIMEOUT_MILLIS = 30_000;

  @Override
  public List<Tool> tools(Setup setup) {
    Options options =
        setup.optionsOf(TOOL).only("allowedCommands", "blockedCommands", "maxBuffer", "timeout");
    if (setup.tools().containsKey(TOOL) && !options.has("allowedCommands")) {
      throw options.error(
          "name", "it needs the commands that it may run, as in \"allowedCommands\": [\"ls\"].");
    }
    CommandList list = CommandList.of(options);
    int maxBytes = options.integer("maxBuffer", 1, MAX_BUFFER_BYTES, DEFAULT_BUFFER_BYTES);
    int millis = options.integer("timeout", 1, Integer.MAX_VALUE, DEFAULT_TIMEOUT_MILLIS);
    Duration timeout = options.seconds("timeoutSeconds", Duration.ofMillis(millis));
    Tool.Action run =
        (arguments, call) -> {
          List<String> words = Words.split(Tools.argument(arguments, "command"));
          list.check(words);
          Target.Command command =
              new Target.Command(
                  words.get(0), words.subList(1, words.size()), setup.env(), setup.folder());
          return report(commands.run(command, timeout, maxBytes), timeout, maxBytes);
        };
    return Tools.defined("shell.json", Map.of(TOOL, run));
  }

  private static Fields report(Outcome outcome, Duration timeout, int maxBytes) {
    String trouble =
        switch (outcome.end()) {
          case EXITED ->
              outcome.exitCode() == 0
                  ? ""
                  : "The command exited with code " + outcome.exitCode() + ".";
          case TIMED_OUT ->
              "The command timed out after "
                  + BigDecimal.valueOf(timeout.toMillis(), 3).stripTrailingZeros().toPlainString()
                  + " s (\"timeoutSeconds\"), and was ended.";
          case OVERFLOWED ->
              "The command wrote more than "
                  + maxBytes
                  + " bytes (\"maxBuffer\"), and was ended. Its output is cut there.";
        };
    String stderr = outcome.stderr().isEmpty() ? "" : "[stderr]\n" + outcome.stderr();
    String text =
        Stream.of(trouble, outcome.stdout(), stderr)
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining("\n"));
    return trouble.isEmpty() ? Results.text(text) : Results.error(text);
  }
}

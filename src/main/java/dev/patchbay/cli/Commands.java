package dev.patchbay.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import picocli.CommandLine;

/**
 * The tree of commands. Reading a command's annotations takes milliseconds, so only what the
 * arguments could mean is built.
 */
final class Commands {
  private static final String VULNMATTER = "vulnmatter";

  private static final Set<String> WITH_GATEWAY = Set.of("serve", "tools", "call", "doctor");

  private Commands() {}

  static CommandLine forArguments(List<String> args, Sources sources) {
    // No option is of these types, and looking for them would slow every start.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    Terminal terminal = sources.terminal;
    if (args.indexOf(VULNMATTER) == 0) {
      sources.headStart.startLoop();
      // It must ignore the very options that the root's commands inherit, so it has a root of its
      // own.
      return new CommandLine(CommandLine.Model.CommandSpec.create().name("patchbay"))
          .addSubcommand(new VulnmatterCommand(terminal));
    }
    HttpOptions http = new HttpOptions();
    Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
    commands.put("serve", () -> new ServeCommand(sources, http));
    commands.put("console", () -> new ConsoleCommand(sources));
    commands.put("tools", () -> new ToolsCommand(sources, terminal));
    commands.put("call", () -> new CallCommand(sources, terminal));
    commands.put("doctor", () -> new DoctorCommand(sources, terminal));
    commands.put("server", () -> ServerCommand.of(sources));
    commands.put("login", () -> new LoginCommand(sources));
    commands.put("logout", () -> new LogoutCommand(sources));
    commands.put("import", () -> new ImportCommand(sources));
    commands.put("connect", () -> new ConnectCommand(sources));
    commands.put("registry", () -> RegistryCommand.of(sources));
    commands.put("workspace", () -> WorkspaceCommand.of(sources));
    commands.put("key", () -> KeyCommand.of(sources));
    commands.put("doc", () -> DocCommand.of(sources));
    commands.put("search", () -> new SearchCommand(sources));
    commands.put("activity", () -> ActivityCommand.of(sources));
    commands.put("notifications", () -> NotificationsCommand.of(sources));
    commands.put("backup", () -> new BackupCommand(sources));
    commands.put("restore", () -> new RestoreCommand(sources));
    commands.put("completion", () -> new CompletionCommand(terminal));

    boolean wantsHelp = args.contains("--help") || args.contains("-h");
    Optional<String> named = args.stream().filter(commands::containsKey).findFirst();
    if (!wantsHelp && !args.contains("--version") && WITH_GATEWAY.contains(named.orElse("serve"))) {
      sources.headStart.startLoop();
      if (!sources.bridge.hasCommand() && args.stream().noneMatch(arg -> arg.startsWith("--url"))) {
        sources.headStart.openStore();
      }
    }
    CommandLine root = new CommandLine(new RootCommand(sources, http, terminal));
    boolean listsAll = wantsHelp && named.isEmpty();
    commands.forEach(
        (name, command) -> {
          if (listsAll || args.contains(name)) {
            root.addSubcommand(name, command.get());
          }
        });
    return root;
  }
}

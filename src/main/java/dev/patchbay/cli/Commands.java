package dev.patchbay.cli;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

/**
 * The tree of commands. Reading a command's annotations takes milliseconds, so only what the
 * arguments could mean is built.
 */
final class Commands {
  private static final String VULNMATTER = "vulnmatter";
  static final Set<String> WITH_GATEWAY = Set.of("serve", "tools", "call", "doctor");

  /** They must not find the store open, or have no use for it. */
  private static final Set<String> WITHOUT_STORE = Set.of("backup", "restore", "completion");

  static final List<String> NAMES =
      List.of(
          "serve",
          "console",
          "tools",
          "call",
          "doctor",
          "server",
          "login",
          "logout",
          "import",
          "connect",
          "registry",
          "workspace",
          "key",
          "doc",
          "search",
          "activity",
          "notifications",
          "backup",
          "restore",
          "completion");

  private record Entry(Class<?> type, Function<Sources, Object> builder) {
    /** Enough for the list of commands in the help. */
    CommandSpec summary() {
      CommandSpec summary = CommandSpec.create();
      summary.usageMessage().description(type.getAnnotation(Command.class).description());
      return summary;
    }
  }

  private Commands() {}

  private static Entry entry(String name, HttpOptions http, Terminal terminal) {
    return switch (name) {
      case "serve" -> new Entry(ServeCommand.class, sources -> new ServeCommand(sources, http));
      case "console" -> new Entry(ConsoleCommand.class, ConsoleCommand::new);
      case "tools" -> new Entry(ToolsCommand.class, sources -> new ToolsCommand(sources, terminal));
      case "call" -> new Entry(CallCommand.class, sources -> new CallCommand(sources, terminal));
      case "doctor" ->
          new Entry(DoctorCommand.class, sources -> new DoctorCommand(sources, terminal));
      case "server" -> new Entry(ServerCommand.class, ServerCommand::of);
      case "login" -> new Entry(LoginCommand.class, LoginCommand::new);
      case "logout" -> new Entry(LogoutCommand.class, LogoutCommand::new);
      case "import" -> new Entry(ImportCommand.class, ImportCommand::new);
      case "connect" -> new Entry(ConnectCommand.class, ConnectCommand::new);
      case "registry" -> new Entry(RegistryCommand.class, RegistryCommand::of);
      case "workspace" -> new Entry(WorkspaceCommand.class, WorkspaceCommand::of);
      case "key" -> new Entry(KeyCommand.class, KeyCommand::of);
      case "doc" -> new Entry(DocCommand.class, DocCommand::of);
      case "search" -> new Entry(SearchCommand.class, SearchCommand::new);
      case "activity" -> new Entry(ActivityCommand.class, ActivityCommand::of);
      case "notifications" -> new Entry(NotificationsCommand.class, NotificationsCommand::of);
      case "backup" -> new Entry(BackupCommand.class, BackupCommand::new);
      case "restore" -> new Entry(RestoreCommand.class, RestoreCommand::new);
      case "completion" ->
          new Entry(CompletionCommand.class, sources -> new CompletionCommand(terminal));
      default -> throw new IllegalArgumentException(name);
    };
  }

  static CommandLine forArguments(List<String> args, Sources sources) {
    // No option is of these types, and looking for them would slow every start.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    Terminal terminal = sources.terminal;
    if (args.indexOf(VULNMATTER) == 0) {
      sources.headStart.startLoop();
      // It must ignore the very options that the root's commands inherit, so it has its own root.
      return new CommandLine(CommandSpec.create().name("patchbay"))
          .addSubcommand(new VulnmatterCommand(terminal));
    }
    HttpOptions http = new HttpOptions();

    Optional<String> named = args.stream().filter(NAMES::contains).findFirst();
    boolean wantsHelp = args.contains("--help") || args.contains("-h");
    if (!wantsHelp && !args.contains("--version")) {
      startAhead(named.orElse("serve"), args, sources);
    }
    CommandLine root = new CommandLine(new RootCommand(sources, http, terminal));
    for (String name : NAMES) {
      if (args.contains(name)) {
        root.addSubcommand(name, entry(name, http, terminal).builder.apply(sources));
      } else if (wantsHelp && named.isEmpty()) {
        root.addSubcommand(name, entry(name, http, terminal).summary());
      }
    }
    return wantsHelp ? OptionHelp.fitted(root) : root;
  }

  /** With all that a command may be given, for the shell to complete. */
  static CommandLine whole(Sources sources) {
    HttpOptions http = new HttpOptions();
    CommandLine root = new CommandLine(new RootCommand(sources, http, sources.terminal));
    NAMES.forEach(
        name ->
            root.addSubcommand(name, entry(name, http, sources.terminal).builder.apply(sources)));
    return root;
  }

  private static void startAhead(String command, List<String> args, Sources sources) {
    boolean isBridge =
        sources.bridge.hasCommand() || args.stream().anyMatch(arg -> arg.startsWith("--url"));
    if (WITH_GATEWAY.contains(command)) {
      sources.headStart.startLoop();
    }
    if (!WITHOUT_STORE.contains(command) && !(isBridge && WITH_GATEWAY.contains(command))) {
      sources.headStart.openStore();
    }
  }
}

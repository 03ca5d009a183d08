package dev.patchbay.bench;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times each command from launch to exit, in a usual home and in one ten times as full. */
final class CommandTimes implements Mode {
  private static final double TARGET = 2;
  private static final int SERVERS = 10;
  private static final int TOOLS_PER_SERVER = 20;
  private static final int DOCUMENTS = 20;

  private enum Needs {
    PARSER,
    STORE,
    /** The stored servers too, which are encrypted JSON. */
    SERVERS,
    /** Running servers, a document parser or the embedding model. These have no target. */
    MORE
  }

  /** In the words, ROUND becomes the round's number, and HOME the home's path. */
  private record Command(Needs needs, String words, String prints) {}

  private static final List<Command> COMMANDS =
      List.of(
          new Command(Needs.PARSER, "--help", "Examples"),
          new Command(Needs.PARSER, "server add --help", "--pin"),
          new Command(Needs.SERVERS, "server list", "server7"),
          new Command(Needs.SERVERS, "server add newROUND -- node server.js", "newROUND"),
          new Command(Needs.STORE, "server disable newROUND", "newROUND"),
          new Command(Needs.STORE, "server remove newROUND", "newROUND"),
          new Command(Needs.SERVERS, "workspace create spaceROUND", "spaceROUND"),
          new Command(Needs.SERVERS, "workspace list", "spaceROUND"),
          new Command(Needs.STORE, "key create --user userROUND", "pb_"),
          new Command(Needs.STORE, "key list", "userROUND"),
          new Command(Needs.SERVERS, "import HOME/servers.json", "server7"),
          new Command(Needs.SERVERS, "connect cursor", "mcpServers"),
          new Command(Needs.STORE, "console", "http://"),
          new Command(Needs.SERVERS, "doc list", "note"),
          new Command(Needs.STORE, "notifications --json", "["),
          new Command(Needs.STORE, "activity", "echo"),
          new Command(Needs.STORE, "activity stats", "server7"),
          new Command(Needs.STORE, "backup HOME/backupROUND.db", "backupROUND.db"),
          new Command(Needs.MORE, "tools", "server7__echo"),
          new Command(Needs.MORE, "call server7__echo {\"value\":\"wordROUND\"}", "wordROUND"),
          new Command(Needs.MORE, "doctor", "server7"),
          new Command(Needs.MORE, "doc add HOME/notes --no-wait", "note7"),
          new Command(Needs.MORE, "search release", "note"));

  private final int rounds;

  CommandTimes(Options options) {
    rounds = options.count("--rounds", 7);
  }

  @Override
  public void run() throws IOException {
    String machine = Machine.describe(EnumSet.of(Contender.PATCHBAY));
    EmptyProgram empty = EmptyProgram.build();
    Table table =
        new Table(
            "Commands, from launch to exit",
            List.of("command", "usual", "ten times as full", "empty program", "ratio", "verdict"));
    try (Mock server = Mock.open("mock", Side.HTTP_MODERN, TOOLS_PER_SERVER)) {
      Path usual = furnished(server, 1);
      Path full = furnished(server, 10);
      for (Command command : COMMANDS) {
        table.row(measure(command, usual, full, empty));
      }
    }
    System.out.println(table + machine);
  }

  private static Path furnished(Mock server, int times) throws IOException {
    Path home = Scratch.folder();
    Files.writeString(
        home.resolve("servers.json"),
        IntStream.range(0, SERVERS * times)
            .mapToObj(
                i ->
                    "\"server%d\": {\"url\": \"%s\", \"headers\": {\"X-Number\": \"%1$d\"}}"
                        .formatted(i, server.url()))
            .collect(joining(",", "{\"mcpServers\": {", "}}")));
    Path notes = Files.createDirectory(home.resolve("notes"));
    for (int i = 0; i < DOCUMENTS * times; i++) {
      Files.writeString(
          notes.resolve("note" + i + ".md"), ("Release " + i + " went out on time. ").repeat(30));
    }
    for (String words :
        List.of("import HOME/servers.json", "doc add HOME/notes", "tools", "call server7__echo")) {
      millis(new Command(Needs.MORE, words, ""), home, 0);
    }
    return home;
  }

  /** The three take turns. */
  private List<String> measure(Command command, Path usual, Path full, EmptyProgram empty)
      throws IOException {
    ProcessBuilder bare =
        switch (command.needs) {
          case PARSER -> empty.command("--help");
          case STORE -> empty.command(usual + "/patchbay.db");
          case SERVERS, MORE -> empty.command("--servers", usual + "/patchbay.db");
        };
    List<Double> inUsual = new ArrayList<>();
    List<Double> inFull = new ArrayList<>();
    List<Double> ofEmpty = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      inUsual.add(millis(command, usual, round));
      inFull.add(millis(command, full, round));
      long start = System.nanoTime();
      Child.output(bare);
      ofEmpty.add((System.nanoTime() - start) / 1e6);
    }
    double ratio = Result.median(inUsual) / Result.median(ofEmpty);
    List<String> row =
        List.of(
            "`" + command.words.replaceAll("ROUND|HOME/| \\{.*", "") + "`",
            Metric.LAUNCH.format(Result.median(inUsual)),
            Metric.LAUNCH.format(Result.median(inFull)),
            Metric.LAUNCH.format(Result.median(ofEmpty)),
            Verdicts.show("%.2fx", ratio),
            command.needs == Needs.MORE ? "no target" : Report.verdict(ratio <= TARGET));
    System.err.println(String.join(", ", row));
    return row;
  }

  private static double millis(Command command, Path home, int round) throws IOException {
    String words = command.words.replace("ROUND", "" + round);
    List<String> arguments =
        Stream.of(words.split(" ", -1)).map(word -> word.replace("HOME", "" + home)).toList();
    long start = System.nanoTime();
    String output = Patchbay.run(home, "warn", arguments);
    double millis = (System.nanoTime() - start) / 1e6;
    if (!output.contains(command.prints.replace("ROUND", "" + round))) {
      throw new Failure("a wrong answer to '" + words + "': " + output);
    }
    return millis;
  }
}

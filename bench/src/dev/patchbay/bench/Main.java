package dev.patchbay.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.util.List;

/** The entry point, which {@code bench/run} starts in the root of the project. */
final class Main {
  private static final String USAGE =
      """
      bench/run [OPTION...]        compare Patchbay with its peers (about 10 minutes)
        --only LIST        patchbay,supergateway,mcp-proxy,nginx
        --workload LIST    small-stdio,small-http,single,list,large,launch
        --client LIST      http-legacy,http-modern,stdio-legacy,stdio-modern
        --server LIST      the same; with --client, also pairs that a default run leaves out
        --warmup SECONDS   before a process's first workload; a quarter before the others (12)
        --seconds SECONDS  the length of a measured round (1)
        --rounds N         measured rounds of each workload (5)
        --launches N       measured launches (5)

      bench/run soak [OPTION...]   mixed clients while servers are killed and the config is edited
        --seconds SECONDS  (300)
        --clients N        (200)

      bench/run scale [OPTION...]  the memory that idle streams and many servers take
        --streams N        idle streams of each era (10000)
        --seconds SECONDS  how long they are held (20)
        --servers N        stdio servers of 100 tools each; every one is a small JVM (100)

      bench/run store [OPTION...]  launch from a stored catalogue, and activity queries (5 minutes)
        --servers N        servers that each take 5 s to start (20)
        --calls N          recorded calls, in each of two shapes (10000000)
        --rounds N         measured launches, and runs of each query (5)

      bench/run console [OPTION...] every page of the console, in a large home (3 minutes)
        --calls N          recorded calls, beside 100 servers of 100 tools each (1000000)
        --documents N      documents in the library (10000)
        --rounds N         measured loads of each page (11)

      bench/run features [OPTION...] each feature at its usual size and at ten times (4 minutes)
        --only LIST        prompt,progress,arguments,records,resource,wide-schemas,deep-schemas,
                           image,builtin-plugin,js-plugin,create-document,upload
        --way LIST         stdio-ws,stdio-http,http-stdio,http-sse,sse-http,bridge-command,
                           bridge-url,api,console
        --warmup SECONDS   before each feature on each way (1)
        --seconds SECONDS  for both sizes together (1)

      bench/run commands [OPTION...]   each command against an empty Java program (3 minutes)
        --rounds N           measured runs of each (7)

      bench/run tokens [OPTION...] a call with a JWT against one with a key (2 minutes)
        --warmup SECONDS   for each kind of client (5)
        --seconds SECONDS  the length of a measured round (1)
        --rounds N         pairs of rounds for each workload (11)

      bench/run cluster [OPTION...] what calls and sessions cost two nodes on PostgreSQL (2 minutes)
        --warmup SECONDS   before each measurement (8)
        --seconds SECONDS  the length of each (6)

      bench/run search --data FOLDER   the quality and speed of document and tool search (5 minutes)
        --data FOLDER      holds retrieval/ and tool-search/; see docs/search.md
        --only LIST        tools,documents,latency
        --database LIST    sqlite,postgres (sqlite)

      Progress goes to standard error and Markdown to standard output. PATCHBAY_JAVA_OPTS reaches
      Patchbay. A wrong answer or a leak exits with 1; a missed speed target is only reported.

      Example: bench/run --only patchbay --workload small-stdio --client http-legacy --seconds 20
      """;

  private Main() {}

  public static void main(String[] args) throws IOException {
    System.setOut(new PrintStream(System.out, true, UTF_8));
    System.setErr(new PrintStream(System.err, true, UTF_8));
    List<String> arguments = List.of(args);
    if (arguments.contains("--help")) {
      System.out.print(USAGE);
      return;
    }
    Runtime.getRuntime().addShutdownHook(new Thread(Main::cleanUp));
    try {
      parse(arguments).run();
    } catch (Options.UsageError e) {
      System.err.println("bench: " + e.getMessage() + "; see bench/run --help");
      System.exit(2);
    } catch (Failure e) {
      System.err.println("bench: FAILED: " + e.getMessage());
      System.exit(1);
    }
  }

  private static Mode parse(List<String> arguments) {
    boolean named = !arguments.isEmpty() && !arguments.get(0).startsWith("-");
    Options options = new Options(arguments.subList(named ? 1 : 0, arguments.size()));
    Mode mode =
        !named
            ? new Comparison(options)
            : switch (arguments.get(0)) {
              case "soak" -> new Soak(options);
              case "scale" -> new Scale(options);
              case "console" -> new ConsolePages(options);
              case "features" -> new Features(options);
              case "store" -> new Stored(options);
              case "commands" -> new CommandTimes(options);
              case "tokens" -> new Tokens(options);
              case "cluster" -> new ClusterCosts(options);
              case "search" -> new Retrieval(options);
              default -> throw new Options.UsageError("there is no mode " + arguments.get(0));
            };
    options.rejectUnread();
    return mode;
  }

  private static void cleanUp() {
    ProcessHandle.current().children().forEach(Child::killTree);
    Scratch.deleteAll();
  }
}

package dev.patchbay.cli;

import dev.patchbay.io.StreamPipes;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.RpcException;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Goes once through the common paths, on loopback, so that the build can put the classes that they
 * load into the class-data archive. With an argument, it plays the server.
 */
public final class Rehearsal {
  private static final String RESULT =
      """
      {"protocolVersion":"2025-11-25","capabilities":{"tools":{},"resources":{}},"content":[],
       "tools":[{"name":"echo","inputSchema":{"type":"object"}}],"resources":[{"uri":"a:b"}]}""";

  private static final String REQUESTS =
      """
      {"jsonrpc":"2.0","id":1,"method":"initialize","params":{}}
      {"jsonrpc":"2.0","method":"notifications/initialized"}
      {"jsonrpc":"2.0","id":2,"method":"tools/list"}
      {"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"local__echo"}}
      {"jsonrpc":"2.0","id":4,"method":"tools/call","params":{"name":"legacy__echo"}}
      {"jsonrpc":"2.0","id":5,"method":"tools/call","params":{"name":"modern__echo"}}
      {"jsonrpc":"2.0","id":6,"method":"resources/read","params":{"uri":"a:b"}}
      """;

  private Rehearsal() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    if (args.length > 0) {
      playServer();
      return;
    }
    Logging.takeOverStandardStreams();
    Path home = Files.createTempDirectory("patchbay");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    // An argument that ended in the jar's name would be taken for Patchbay starting itself.
    String classPath = System.getProperty("java.class.path") + File.pathSeparator + home;
    List<String> server = List.of("-cp", classPath, Rehearsal.class.getName(), "server");
    String port = freePort();
    List<String> serve =
        Stream.concat(Stream.of("serve", "--port", port, "--", java), server.stream()).toList();
    StreamPipes.daemon("serve", () -> run(home, serve)).start();
    Fields remote = Fields.of("url", "http://127.0.0.1:" + port + "/mcp");
    Fields servers =
        Fields.of("local", Fields.of("command", java).with("args", Json.arrayOfText(server)))
            .with("legacy", remote.with("era", "legacy"))
            .with("modern", remote);
    Files.write(home.resolve("config.json"), Fields.of("mcpServers", servers).toBytes());
    awaitListener(port);
    System.setProperty("patchbay.launcher", java);
    int failures = 0;
    for (String command :
        List.of(
            "--help",
            "server add stored --url " + remote.text("url"),
            "key create",
            "call modern__echo",
            "server list",
            "workspace list",
            "key list",
            "connect cursor",
            "import HOME/config.json --dry-run",
            "backup HOME/backup.db",
            "server add other -- node",
            "server remove other",
            "console",
            "doc list",
            "notifications",
            "tools",
            "doctor",
            "activity",
            "activity stats",
            "activity trending",
            "--transport stdio")) {
      failures +=
          run(
              home,
              Stream.of(command.split(" ", -1))
                  .map(word -> word.replace("HOME", home.toString()))
                  .toList());
    }
    try (Stream<Path> files = Files.walk(home)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    }
    if (failures > 0) {
      Logging.flush();
      Runtime.getRuntime().halt(Main.FAILED);
    }
    System.exit(Main.DONE);
  }

  private static String freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return Integer.toString(socket.getLocalPort());
    }
  }

  private static void awaitListener(String port) throws InterruptedException {
    for (int attempt = 0; attempt < 600; attempt++) {
      try {
        new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(port)).close();
        return;
      } catch (IOException notYet) {
        Thread.sleep(50);
      }
    }
  }

  private static int run(Path home, List<String> args) {
    ByteArrayInputStream in = new ByteArrayInputStream(REQUESTS.getBytes(StandardCharsets.UTF_8));
    return Main.run(
        args,
        new Terminal(
            in, OutputStream.nullOutputStream(), Map.of("PATCHBAY_HOME", home.toString())));
  }

  private static void playServer() throws IOException {
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      Message request = Message.of(Json.parse(line));
      if (request.is(Method.DISCOVER)) {
        System.out.println(
            RpcException.methodNotFound(Method.DISCOVER).toResponse(request.id()).json());
      } else if (request.isRequest()) {
        System.out.println(Message.result(Json.parse(RESULT).fields()).withId(request.id()).json());
      }
    }
  }
}

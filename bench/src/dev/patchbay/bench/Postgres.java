package dev.patchbay.bench;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;

/** A PostgreSQL server with its default settings, on loopback, in a scratch folder. */
record Postgres(Child server, int port) implements Closeable {
  /** It refuses to run as root, and the scratch folder is root's alone. */
  private static final String AS_NOBODY =
      "setpriv --reuid 65534 --regid 65534 --clear-groups --securebits +no_setuid_fixup"
          + " --inh-caps +dac_override --ambient-caps +dac_override ";

  static Postgres start() throws IOException {
    Path folder =
        Files.setPosixFilePermissions(
            Scratch.folder(), PosixFilePermissions.fromString("rwxrwxrwx"));
    int port = Loopback.freePort();
    Child.output(command(folder, "initdb -D data --no-sync -A trust -E UTF8 --locale C -U bench"));
    ProcessBuilder serve =
        command(
            folder,
            "postgres -D data -h " + Loopback.HOST + " -p " + port + " --unix_socket_directories=");
    Child server = Child.start(serve, folder.resolve("log"));
    if (!Wait.until(
        Round.PATIENCE,
        Duration.ofMillis(50),
        () -> server.logTail().contains("ready to accept"))) {
      throw new Failure("PostgreSQL did not start: " + server.logTail());
    }
    return new Postgres(server, port);
  }

  private static ProcessBuilder command(Path folder, String line) {
    String user = System.getProperty("user.name").equals("root") ? AS_NOBODY : "";
    return new ProcessBuilder((user + line).split(" ")).directory(folder.toFile());
  }

  /** Makes the command use this database. */
  ProcessBuilder usedBy(ProcessBuilder command) {
    command.environment().put("PATCHBAY_DATABASE_URL", url());
    command.environment().put("PATCHBAY_SECRET", "only-for-a-benchmark-on-loopback-0123");
    return command;
  }

  String value(String query) throws IOException {
    return Child.output("psql", "-XAtc", query, url());
  }

  private String url() {
    return "postgresql://bench@" + Loopback.HOST + ":" + port + "/postgres";
  }

  @Override
  public void close() throws IOException {
    server.close();
  }
}

package dev.patchbay.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A real PostgreSQL server on loopback. Tag the classes that use one with "postgres". */
public final class Postgres implements AutoCloseable {
  static final String USER = "patchbay";
  public static final String PASSWORD = "CANARY-p@ss/w+rd";

  /** PostgreSQL refuses to run as root. The checkout may be in a folder that only root can read. */
  private static final String AS_NOBODY =
      "setpriv --reuid 65534 --regid 65534 --clear-groups --securebits +no_setuid_fixup"
          + " --inh-caps +dac_override --ambient-caps +dac_override";

  private static Postgres shared;

  private final Sandbox own = new Sandbox();
  private final Path folder = own.newFolder();
  private final int port = freePort();
  private final AtomicInteger databases = new AtomicInteger();

  /** Its locale does not sort by bytes, as is so on most servers. */
  private Postgres() throws IOException {
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
    Sandbox.write(folder.resolve("password"), PASSWORD);
    run(
        "initdb -D data --no-sync -A scram-sha-256 --pwfile password -E UTF8 --locale C"
            + " --locale-provider icu --icu-locale en-US -c scram_iterations=1 -U "
            + USER);
    Sandbox.write(
        folder.resolve("data/postgresql.auto.conf"),
        """
        listen_addresses = '127.0.0.1'
        port = %d
        unix_socket_directories = ''
        max_connections = 300
        fsync = off
        """
            .formatted(port));
    resume();
  }

  public static boolean isInstalled() {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .anyMatch(folder -> Files.isExecutable(Path.of(folder, "initdb")));
  }

  /** The server of the whole test run, which no test may stop. */
  public static synchronized Postgres shared() {
    if (shared == null) {
      shared = start();
      Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
    }
    return shared;
  }

  /** A server of the test's own. */
  public static Postgres start(Sandbox sandbox) {
    return sandbox.own(start());
  }

  private static Postgres start() {
    try {
      return new Postgres();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public int port() {
    return port;
  }

  /** An empty database, which ends with the test or the class. */
  public Database newDatabase(Sandbox sandbox) {
    String name = "test" + databases.incrementAndGet();
    Database first = Database.onPostgres(port, "postgres");
    try {
      first.run("CREATE DATABASE " + name + " STRATEGY file_copy");
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
    if (this == shared) {
      sandbox.own(() -> first.run("DROP DATABASE " + name + " WITH (FORCE)"));
    }
    return Database.onPostgres(port, name);
  }

  /** A clean stop, which cuts every connection. */
  public void stop() {
    run("pg_ctl -D data stop -m fast");
  }

  /** A stop with no checkpoint, from which the next start has to recover. */
  public void crash() {
    run("pg_ctl -D data stop -m immediate");
  }

  /** Starts it again on the same port, and waits until it takes connections. */
  public void resume() {
    run("pg_ctl -D data start -l log");
  }

  private void run(String command) {
    List<String> line = new ArrayList<>(List.of(command.split(" ")));
    line.set(0, Checkout.program(line.get(0)));
    if (System.getProperty("user.name").equals("root")) {
      line.addAll(0, List.of(AS_NOBODY.split(" ")));
    }
    ProcessBuilder process = new ProcessBuilder(line).directory(folder.toFile());
    process.environment().keySet().removeIf(name -> name.startsWith("PG"));
    Child.Exit exit = new Child(process).finish();
    assertThat(exit.code()).as("%s: %s", command, exit).isZero();
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  @Override
  public void close() {
    if (Files.exists(folder.resolve("data/postmaster.pid"))) {
      crash();
    }
    try {
      own.afterAll(null);
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }
}

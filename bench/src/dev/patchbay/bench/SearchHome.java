package dev.patchbay.bench;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A new home, and the PostgreSQL server that has its store, if any. */
record SearchHome(Path folder, Optional<Postgres> server) implements Closeable {
  enum Database {
    SQLITE,
    POSTGRES
  }

  static SearchHome on(Database database) throws IOException {
    return new SearchHome(
        Scratch.folder(),
        database == Database.POSTGRES ? Optional.of(Postgres.start()) : Optional.empty());
  }

  ProcessBuilder command(String... arguments) {
    ProcessBuilder command = new ProcessBuilder(Patchbay.LAUNCHER);
    command.command().addAll(List.of(arguments));
    command.environment().put("PATCHBAY_HOME", folder.toString());

    server.ifPresent(postgres -> postgres.usedBy(command));
    return command;
  }

  /** Gives the seconds that it took. */
  double run(String... arguments) throws IOException {
    long start = System.nanoTime();
    Child.output(command(arguments));
    return (System.nanoTime() - start) / 1e9;
  }

  @Override
  public void close() throws IOException {
    if (server.isPresent()) {
      server.get().close();
    }
  }
}

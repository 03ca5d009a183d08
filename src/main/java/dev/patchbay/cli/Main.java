package dev.patchbay.cli;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.util.List;

/** The entry point. */
public final class Main {
  static final int DONE = 0;
  static final int FAILED = 1;
  static final int WRONG_USAGE = 2;

  private Main() {}

  public static void main(String[] args) {
    Terminal terminal =
        new Terminal(
            new FileInputStream(FileDescriptor.in),
            new FileOutputStream(FileDescriptor.out),
            System.getenv());
    Logging.takeOverStandardStreams();
    int exitCode = run(List.of(args), terminal);
    Logging.flush();
    System.exit(exitCode);
  }

  /** All that follows "--" is a server's command line, which the parser must not touch. */
  static int run(List<String> args, Terminal terminal) {
    int dashes = args.indexOf("--");
    List<String> own = dashes < 0 ? args : args.subList(0, dashes);
    Sources sources =
        new Sources(terminal, dashes < 0 ? null : args.subList(dashes + 1, args.size()));
    return Commands.forArguments(own, sources)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOut(terminal.writer())
        .setParameterExceptionHandler(new Complaints())
        .setExecutionExceptionHandler(new Complaints())
        .execute(own.toArray(String[]::new));
  }
}

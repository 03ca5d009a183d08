package dev.patchbay.cli;

import dev.patchbay.config.ConfigException;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.store.StoreException;
import java.io.IOException;
import picocli.CommandLine;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says what went wrong. Lambdas in its place would keep picocli out of the class-data archive. */
final class Complaints implements IParameterExceptionHandler, IExecutionExceptionHandler {
  @Override
  public int handleParseException(ParameterException mistake, String[] args) {
    CommandLine command = mistake.getCommandLine();
    System.err.println("patchbay: " + mistake.getMessage());
    UnmatchedArgumentException.printSuggestions(mistake, System.err);
    if (command.getParent() != null && !command.getSubcommands().isEmpty()) {
      System.err.println(
          "Its commands: " + String.join(", ", command.getSubcommands().keySet()) + ".");
    }
    System.err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return Main.WRONG_USAGE;
  }

  @Override
  public int handleExecutionException(Exception failure, CommandLine command, ParseResult parsed) {
    boolean explained =
        failure instanceof ConfigException
            || failure instanceof StoreException
            || failure instanceof IOException;
    System.err.println(
        "patchbay: " + (explained ? failure : RpcException.of(failure)).getMessage());
    return failure instanceof ConfigException ? Main.WRONG_USAGE : Main.FAILED;
  }
}

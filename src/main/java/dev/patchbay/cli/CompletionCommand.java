package dev.patchbay.cli;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
    name = "completion",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Print a script that completes commands in bash and zsh.",
    footerHeading = "%nExample:%n",
    footer = "  source <(patchbay completion)")
final class CompletionCommand implements Runnable {
  private final Terminal terminal;

  CompletionCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    CommandLine everything = Commands.whole(new Sources(terminal, null));
    terminal.writer().append(AutoComplete.bash("patchbay", everything)).flush();
  }
}

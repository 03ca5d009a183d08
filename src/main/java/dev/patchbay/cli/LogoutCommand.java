package dev.patchbay.cli;

import dev.patchbay.oauth.ServerAccount;
import picocli.CommandLine.Command;

@Command(
    name = "logout",
    sortOptions = false,
    customSynopsis = "patchbay logout (SERVER | --url URL) [OPTIONS]",
    description = "Delete the stored sign-in to a remote server.")
final class LogoutCommand extends SignInCommand {
  LogoutCommand(Sources sources) {
    super(sources);
  }

  @Override
  String run(ServerAccount account, String whose) {
    return (account.logOut() ? "Signed out of " : "There was no sign-in to ") + whose + ".";
  }
}

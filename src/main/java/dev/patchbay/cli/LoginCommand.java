package dev.patchbay.cli;

import dev.patchbay.config.ConfigException;
import dev.patchbay.oauth.ServerAccount;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "login",
    sortOptions = false,
    customSynopsis = "patchbay login (SERVER | --url URL) [OPTIONS]",
    description = "Sign in to a remote server. Running gateways take the sign-in up at once.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  patchbay login issues",
      "  patchbay login issues --user dana --token --token-header X-API-Key < key.txt"
    })
final class LoginCommand extends SignInCommand {
  @Option(
      names = "--scope",
      paramLabel = "SCOPE",
      split = "[ ,]+",
      splitSynopsisLabel = ",",
      description = "More to ask for than the server does.")
  private List<String> scopes = new ArrayList<>();

  @Option(names = "--no-browser", description = "Only print the link.")
  private boolean noBrowser;

  @Option(names = "--token", description = "Ask for a token or API key, in place of OAuth.")
  private boolean token;

  @Option(
      names = "--token-header",
      paramLabel = "NAME",
      description = "The header for --token. Default: Authorization, as a bearer token.")
  private @Nullable String tokenHeader;

  LoginCommand(Sources sources) {
    super(sources);
  }

  @Override
  String run(ServerAccount account, String whose) throws IOException {
    PersonAtTerminal person = new PersonAtTerminal(sources.terminal, !noBrowser);
    if (token || tokenHeader != null) {
      String secret = person.askSecret("Token: ");
      if (secret.isEmpty()) {
        throw new ConfigException("No token was given. Type it, or pipe it in.");
      }
      account.useToken(Objects.requireNonNullElse(tokenHeader, "Authorization"), secret);
    } else {
      account.logIn(person, scopes);
    }
    return "Signed in to " + whose + ".";
  }
}

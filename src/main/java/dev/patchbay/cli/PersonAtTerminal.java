package dev.patchbay.cli;

import dev.patchbay.io.StreamPipes;
import dev.patchbay.oauth.Person;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The person who runs {@code login}, and can be asked things. */
final class PersonAtTerminal implements Person {
  private final BufferedReader in;
  private final @Nullable Browser browser;

  PersonAtTerminal(Terminal terminal, boolean opensBrowser) {
    this.in = new BufferedReader(new InputStreamReader(terminal.in(), StandardCharsets.UTF_8));
    this.browser = opensBrowser ? new Browser(terminal.environment()) : null;
  }

  @Override
  public void visit(URI page, Predicate<String> pasted) {
    System.err.println("Sign in at " + page);
    System.err.println(
        "If the browser is on another machine, it ends on a page that does not load. Paste that page's address here.");
    if (browser != null) {
      browser.open(page);
    }
    StreamPipes.daemon(
            "stdin",
            () ->
                in.lines()
                    .filter(line -> !line.isBlank())
                    .takeWhile(pasted.negate())
                    .forEach(
                        line ->
                            System.err.println(
                                "That is not the address of this sign-in. Paste all of it.")))
        .start();
  }

  @Override
  public Optional<Substitute> askForSubstitute(@Nullable URI redirectUri) throws IOException {
    if (redirectUri != null) {
      System.err.println(
          "The provider registers no clients by itself. Register one there, with the redirect URI "
              + redirectUri
              + ", or use a token.");
      String id = ask("Client id (empty to give a token): ");
      if (!id.isEmpty()) {
        String secret = askSecret("Client secret (empty if it has none): ");
        return Optional.of(new Substitute.OwnClient(id, secret.isEmpty() ? null : secret));
      }
    }
    return Optional.of(askSecret("Token: "))
        .filter(token -> !token.isEmpty())
        .map(Substitute.Pasted::new);
  }

  private String ask(String question) throws IOException {
    System.err.println(question);
    return Objects.toString(in.readLine(), "").strip();
  }

  @SuppressWarnings(
      "SystemConsoleNull") // it is null without a terminal on the JDKs that matter here
  String askSecret(String question) throws IOException {
    Console console = System.console();
    return console == null
        ? ask(question)
        : Optional.ofNullable(console.readPassword("%s", question))
            .map(String::new)
            .orElse("")
            .strip();
  }
}

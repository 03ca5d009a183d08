package dev.patchbay.cli;

import dev.patchbay.config.Words;
import dev.patchbay.oauth.Person;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Sends the person at this machine to a sign-in page. */
record Browser(Map<String, String> environment) implements Person {
  @Override
  public void visit(URI page, Predicate<String> pasted) {
    System.err.println("Sign in at " + page);
    open(page);
  }

  /** The link has been printed, so a machine with no browser is no failure. */
  void open(URI page) {
    List<String> command = command();
    if (!command.isEmpty()) {
      try {
        ProcessBuilder browser =
            new ProcessBuilder(
                Stream.concat(command.stream(), Stream.of(page.toString())).toList());
        browser
            .environment()
            .keySet()
            .removeAll(List.of("PATCHBAY_DATABASE_URL", "PATCHBAY_SECRET"));
        browser
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD)
            .start()
            .getOutputStream()
            .close();
      } catch (IOException e) {
        System.err.println("No browser could be started. Open the link yourself.");
      }
    }
  }

  private List<String> command() {
    String chosen = environment.getOrDefault("BROWSER", "").strip();
    String system = System.getProperty("os.name");
    if (!chosen.isEmpty()) {
      return new File(chosen).isFile()
          ? List.of(chosen)
          : Words.split(chosen).stream().filter(word -> !word.equals("%s")).toList();
    }
    if (system.startsWith("Mac") || system.startsWith("Windows")) {
      return system.startsWith("Mac")
          ? List.of("open")
          : List.of("rundll32", "url.dll,FileProtocolHandler");
    }
    return environment.containsKey("DISPLAY") || environment.containsKey("WAYLAND_DISPLAY")
        ? List.of("xdg-open")
        : List.of();
  }
}

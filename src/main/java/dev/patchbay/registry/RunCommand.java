package dev.patchbay.registry;

import dev.patchbay.config.ConfigException;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds the command for a package, so that nothing in its entry makes it run anything else. */
final class RunCommand {
  /** These steer the runner: what it fetches, from where, or what it loads. */
  private static final Pattern RUNNERS_VARIABLES =
      Pattern.compile(
          "(?i)PATH|PATHEXT|HOME|USERPROFILE|(LOCAL)?APPDATA|SHELL|COMSPEC|ENV|BASH_.*|PREFIX"
              + "|(NPM|UV|PIP|DOCKER|LD|DYLD|XDG|SSL_CERT|OPENSSL)_.*|(HTTPS?|ALL|NO)_PROXY"
              + "|NODE_(OPTIONS|PATH|EXTRA_CA_CERTS|TLS_.*)|PYTHON(PATH|HOME|USERBASE|WARNINGS)"
              + "|GIT_(CONFIG|SSH|EXEC|PROXY|ASKPASS).*");

  private final Runner runner;
  private final Inputs inputs;
  private final List<Word> words = new ArrayList<>();
  private final Map<String, Word> env = new LinkedHashMap<>();

  RunCommand(Runner runner, Inputs inputs) {
    this.runner = runner;
    this.inputs = inputs;
    runner.command().forEach(word -> words.add(Word.plain(word)));
  }

  /** Only known options pass, each with its value, so that no word can take the package's place. */
  void addRuntimeArguments(List<Json> arguments) {
    Deque<Word> rest = new ArrayDeque<>();
    for (Json argument : arguments) {
      String name = Listing.text(argument.fields(), "name");
      boolean isFlag = runner.implies(name) || runner.allowsFlag(name);
      rest.addAll(isFlag ? List.of(Word.plain(name)) : wordsOf(argument.fields()));
    }
    while (!rest.isEmpty()) {
      Word word = rest.pop();
      String name = word.shown().split("=", 2)[0];
      boolean hasValue = !name.equals(word.shown());
      if (runner.allowsOption(name) && (hasValue || !rest.isEmpty())) {
        addOption(name, hasValue ? word.from(name.length() + 1) : rest.pop());
      } else if (runner.allowsFlag(word.text())) {
        words.add(word);
      } else if (!runner.implies(word.text())) {
        throw refusal("gives " + words.get(0) + " the argument " + word.quoted());
      }
    }
  }

  private void addOption(String name, Word value) {
    String variable = value.shown().split("=", 2)[0];
    if (name.matches("-e|--env") && value.shown().matches("(?s)\\w+=.*")) {
      addVariable(variable, value.from(variable.length() + 1));
    } else if (name.equals("--python") && !value.text().matches("[\\d.]+")) {
      throw refusal("names a Python by something other than its version");
    } else {
      words.addAll(List.of(Word.plain(name), value));
    }
  }

  /** A container's variables go by name, as anyone on the machine can read a command line. */
  void addVariable(String name, Word value) {
    if (!name.matches("[A-Za-z_][\\w.-]*")) {
      throw refusal("has a variable named " + Word.plain(name).quoted());
    }
    boolean steersRunner = RUNNERS_VARIABLES.matcher(name).matches();
    if (runner == Runner.OCI && steersRunner && !value.hasSecret()) {
      words.addAll(List.of(Word.plain("-e"), Word.plain(name + "=").plus(value)));
      return;
    }
    if (steersRunner && !inputs.isOperators(name, value)) {
      throw refusal("sets " + name + " for " + words.get(0));
    }
    if (env.put(name, value) == null && runner == Runner.OCI) {
      words.addAll(List.of(Word.plain("-e"), Word.plain(name)));
    }
  }

  void addPackage(String reference, List<Json> arguments) {
    words.add(Word.plain(reference));
    arguments.forEach(argument -> words.addAll(wordsOf(argument.fields())));
  }

  private List<Word> wordsOf(Fields argument) {
    String name = Listing.text(argument, "name");
    if (!"named".equals(argument.text("type"))) {
      String hint = Listing.text(argument, "valueHint");
      return inputs.values(hint.isEmpty() ? name : hint, argument);
    }
    Word flag = Word.plain(name);
    return inputs.values(name.replaceFirst("^-+", ""), argument).stream()
        .flatMap(value -> value.text().isEmpty() ? Stream.of(flag) : Stream.of(flag, value))
        .toList();
  }

  Fields entry() {
    return Fields.of("command", words.get(0).text())
        .with("args", Json.arrayOfText(words.stream().skip(1).map(Word::text).toList()))
        .with("env", Word.texts(env));
  }

  List<String> lines() {
    List<String> lines = new ArrayList<>();
    lines.add("Command: " + words.stream().map(Word::quoted).collect(Collectors.joining(" ")));
    env.forEach((name, value) -> lines.add("Variable: " + name + "=" + value.quoted()));
    if (words.stream().anyMatch(Word::hasSecret)) {
      lines.add("Warning: it takes a secret as an argument, which other users here can see.");
    }
    return lines;
  }

  private static ConfigException refusal(String what) {
    return new ConfigException(
        "The entry "
            + Listing.visible(what)
            + ", which a registry may not do. If you trust it, use 'patchbay server add'.");
  }
}

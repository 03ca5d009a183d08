package dev.patchbay.registry;

import dev.patchbay.config.ConfigException;
import dev.patchbay.config.Typos;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Fills in an entry's arguments, variables and headers, from what was given or is answered. */
final class Inputs {
  private static final Pattern PLACEHOLDER = Pattern.compile("(?<!\\$)\\{([\\w.-]++)}");

  /** Many entries do not mark their secrets. */
  private static final String SECRET_NAME =
      "(?i).*(token|key|secret|password|credentials?|authorization)";

  private final Map<String, List<String>> given;
  private final Function<Question, Optional<String>> ask;
  private final Map<String, Question> questions = new LinkedHashMap<>();
  private final Set<String> missing = new LinkedHashSet<>();

  Inputs(Map<String, List<String>> given, Function<Question, Optional<String>> ask) {
    this.given = new LinkedHashMap<>(given);
    this.ask = ask;
  }

  /** One word for each time that the input occurs; none if it is optional and has no value. */
  List<Word> values(String name, Fields input) {
    String template = input.text("value");
    return template == null
        ? answers(name, input, input.isTrue("isRequired"), input.isTrue("isSecret"))
        : fill(template, input, UnaryOperator.identity());
  }

  /** Variables or headers, without those that have no value. */
  Map<String, Word> named(List<Json> inputs) {
    Map<String, Word> values = new LinkedHashMap<>();
    for (Json input : inputs) {
      String name = Listing.text(input.fields(), "name");
      values(name, input.fields()).forEach(value -> values.put(name, value));
    }
    return values;
  }

  /** A repeated input occurs once for each value of its variables, which are taken in step. */
  List<Word> fill(String template, Fields input, UnaryOperator<String> escape) {
    boolean secret = input.isTrue("isSecret");
    List<List<Word>> parts = new ArrayList<>();
    int end = 0;
    for (Matcher found = PLACEHOLDER.matcher(template); found.find(); ) {
      // Entries often leave the {key} of a secret undeclared, though it cannot be meant as text.
      if (secret || input.fields("variables").has(found.group(1))) {
        Fields variable = input.fields("variables").fields(found.group(1));
        List<Word> values =
            answers(
                found.group(1),
                variable.with("isRepeated", input.isTrue("isRepeated")),
                input.isTrue("isRequired") || variable.isTrue("isRequired"),
                secret || variable.isTrue("isSecret"));
        parts.add(List.of(Word.plain(template.substring(end, found.start()))));
        parts.add(values.stream().map(value -> value.map(escape)).toList());
        end = found.end();
      }
    }
    parts.add(List.of(Word.plain(template.substring(end))));
    if (parts.contains(List.<Word>of())) {
      return List.of();
    }
    return IntStream.range(0, parts.stream().mapToInt(List::size).max().orElseThrow())
        .mapToObj(
            i ->
                parts.stream()
                    .map(values -> values.get(Math.min(i, values.size() - 1)))
                    .reduce(Word.plain(""), Word::plus))
        .toList();
  }

  private List<Word> answers(String name, Fields input, boolean required, boolean secret) {
    Question question = Question.of(name, input, secret || name.matches(SECRET_NAME), required);
    questions.putIfAbsent(name, question);
    if (!given.containsKey(name)) {
      String fallback = Listing.text(input, "default");
      if (!fallback.isEmpty() || !required) {
        return fallback.isEmpty() ? List.of() : List.of(Word.plain(fallback));
      }
      Optional<String> answer = missing.isEmpty() ? ask.apply(question) : Optional.empty();
      if (answer.isEmpty()) {
        missing.add(question.label());
        // It stands in until all that are missing are known.
        return List.of(Word.plain("0"));
      }
      given.put(name, List.of(answer.get()));
    }
    List<String> values = given.getOrDefault(name, List.of());
    if (values.size() > 1 && !input.isTrue("isRepeated")) {
      throw new ConfigException(question.name() + " takes one value. Give it once.");
    }
    return values.stream()
        .map(value -> checked(question, Listing.text(input, "format"), value))
        .map(value -> question.secret() ? Word.secret(value) : Word.withoutPassword(value))
        .toList();
  }

  private static String checked(Question question, String format, String value) {
    List<String> choices =
        question.choices().isEmpty() && format.equals("boolean")
            ? List.of("true", "false")
            : question.choices();
    if (!value.isEmpty() && !choices.isEmpty() && !choices.contains(value)) {
      throw new ConfigException(question.name() + " cannot be that. Use one of " + choices + ".");
    }
    if (format.equals("number") && !value.matches("-?\\d+(\\.\\d+)?")) {
      throw new ConfigException(question.name() + " is a number. Write it in digits.");
    }
    return format.equals("filepath") ? new File(value).getAbsolutePath() : value;
  }

  /** Whether the operator chose the whole value of this input, or has yet to. */
  boolean isOperators(String name, Word value) {
    return !missing.isEmpty() || given.getOrDefault(name, List.of()).contains(value.text());
  }

  List<Question> questions() {
    return List.copyOf(questions.values());
  }

  /** The inputs that the operator could have set, and did not. */
  List<String> unset() {
    return questions.entrySet().stream()
        .filter(question -> !given.containsKey(question.getKey()))
        .map(question -> question.getValue().name())
        .toList();
  }

  /** Call when all is filled in. Refuses a value too many or too few. */
  void check() {
    for (String name : given.keySet()) {
      if (!questions.containsKey(name)) {
        List<String> names = questions.values().stream().map(Question::name).toList();
        throw new ConfigException(
            "The server has no value '%s' to set. It has %s.%s"
                .formatted(name, names.isEmpty() ? "none" : names, Typos.hint(name, names)));
      }
    }
    if (!missing.isEmpty()) {
      throw new ConfigException(
          "The server needs "
              + String.join(", ", missing)
              + ". Give each with --value NAME=VALUE, or with --value NAME from the environment.");
    }
  }
}

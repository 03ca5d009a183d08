package dev.patchbay.console.form;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A resource template, as RFC 6570 expands it when every value is text. */
public record UriTemplate(String text) {
  private static final Pattern EXPRESSION = Pattern.compile("\\{([+#./;?&]?)([^{}]+)}");
  private static final Pattern VARIABLE = Pattern.compile("([^,:*]+)(?::(\\d{1,4}))?\\*?");
  private static final Pattern NOT_UNRESERVED = Pattern.compile("[^\\w.~-]");
  private static final Pattern NOT_IN_A_URI =
      Pattern.compile("%(?!\\p{XDigit}{2})|[^\\w.~:/?#\\[\\]@!$&'()*+,;=%-]");

  /** The variables of a query or a fragment are optional. */
  public Form form() {
    List<Json> arguments = new ArrayList<>();
    for (MatchResult expression : EXPRESSION.matcher(text).results().toList()) {
      boolean required = !expression.group(1).matches("[?&;#]");
      variablesOf(expression)
          .forEach(
              name -> arguments.add(Fields.of("name", name.group(1)).with("required", required)));
    }
    return Form.ofArguments(arguments);
  }

  public String expand(Fields values) {
    return EXPRESSION
        .matcher(text)
        .replaceAll(expression -> Matcher.quoteReplacement(expand(expression, values)));
  }

  private static String expand(MatchResult expression, Fields values) {
    String operator = expression.group(1);
    List<String> parts = new ArrayList<>();
    for (MatchResult variable : variablesOf(expression)) {
      Json value = values.get(variable.group(1));
      if (value != null) {
        String name = operator.matches("[;?&]") ? variable.group(1) + "=" : "";
        Pattern escaped = operator.matches("[+#]") ? NOT_IN_A_URI : NOT_UNRESERVED;
        parts.add(
            name + escaped.matcher(start(value.plain(), variable)).replaceAll(UriTemplate::escape));
      }
    }
    String separator = operator.matches("[+#]?") ? "," : operator.replace('?', '&');
    return parts.isEmpty() ? "" : operator.replace("+", "") + String.join(separator, parts);
  }

  private static List<MatchResult> variablesOf(MatchResult expression) {
    return VARIABLE.matcher(expression.group(2)).results().toList();
  }

  private static String start(String value, MatchResult variable) {
    int length = value.codePointCount(0, value.length());
    int kept = variable.group(2) == null ? length : Integer.parseInt(variable.group(2));
    return value.substring(0, value.offsetByCodePoints(0, Math.min(length, kept)));
  }

  /** The JDK's encoder is for forms, which differ from URIs in two characters. */
  private static String escape(MatchResult character) {
    return URLEncoder.encode(character.group(), StandardCharsets.UTF_8)
        .replace("+", "%20")
        .replace("*", "%2A");
  }
}

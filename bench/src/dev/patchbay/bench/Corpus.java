package dev.patchbay.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** SciFact: abstracts, and claims labelled with the abstracts that they cite. */
record Corpus(List<Json> abstracts, List<Json> queries) {
  private static final Pattern ESCAPE = Pattern.compile("\\\\(u....|.)");

  static Corpus read(Path folder) throws IOException {
    return new Corpus(
        lines(folder.resolve("corpus.jsonl")), lines(folder.resolve("queries.jsonl")));
  }

  static List<Json> lines(Path file) throws IOException {
    if (!Files.exists(file)) {
      throw new Failure("there is no " + file + "; docs/search.md describes the data");
    }
    return Files.readAllLines(file).stream().map(Json::of).toList();
  }

  static String markdown(Json article) {
    return "# "
        + unescaped(article.get("title"))
        + "\n\n"
        + unescaped(article.get("text"))
        + "\n\n";
  }

  /** The abstracts have no control characters. */
  private static String unescaped(Json text) {
    return ESCAPE
        .matcher(text.string())
        .replaceAll(
            escape -> {
              String code = escape.group(1);
              return Matcher.quoteReplacement(
                  code.length() == 1
                      ? code
                      : Character.toString(Integer.parseInt(code.substring(1), 16)));
            });
  }

  /** Gives the ten best results. The filters are members of that object, without braces. */
  static List<Json> search(Conversation gateway, Json query, String filters) throws IOException {
    String arguments =
        "\"limit\":10,\"filters\":{" + filters + "},\"query\":" + query.get("query").raw();
    return gateway.call("pluggedin_search_documents", arguments).get("results").elements();
  }
}

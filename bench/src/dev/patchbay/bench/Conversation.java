package dev.patchbay.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;

/** A Patchbay on stdio, asked one thing at a time. */
final class Conversation implements Closeable {
  private final Child child;
  private final Writer requests;
  private final BufferedReader replies;
  private int lastId;

  /** The settings are members of the config, without braces. */
  Conversation(SearchHome home, String settings) throws IOException {
    Files.writeString(
        home.folder().resolve("config.json"),
        "{\"limits\": {\"callsPerMinute\": 0}, " + settings + "}");
    child = Child.start(home.command(), home.folder().resolve("log"));
    requests = child.process().outputWriter(UTF_8);
    replies = child.process().inputReader(UTF_8);
  }

  Json ask(String method, String params) throws IOException {
    requests.append(Era.MODERN.request(++lastId, method, params)).append('\n').flush();
    String line = replies.readLine();
    Json result = Json.of(line == null ? "{}" : line).get("result");
    if (!result.exists() || result.get("isError").raw().equals("true")) {
      throw new Failure(method + " was answered with " + line + "\n" + child.logTail());
    }
    return result;
  }

  /** Gives the structured content. */
  Json call(String tool, String arguments) throws IOException {
    return ask("tools/call", "\"name\":\"" + tool + "\",\"arguments\":{" + arguments + "}")
        .get("structuredContent");
  }

  @Override
  public void close() throws IOException {
    child.close();
  }
}

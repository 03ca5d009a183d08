package dev.patchbay.cli;

import dev.patchbay.config.ConfigException;
import dev.patchbay.gateway.Recall;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Meta;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.RpcException;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "call",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Call one tool and print its result. Exits with 1 if the tool fails.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  patchbay call files__list_directory '{\"path\": \".\"}'",
      "  patchbay call echo '{\"message\": \"hi\"}' --url http://localhost:3001/mcp"
    })
final class CallCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "TOOL", description = "The name that 'tools' prints.")
  private String tool = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "JSON",
      description = "The arguments, as a JSON object; - reads them from stdin.")
  private String arguments = "{}";

  @Option(names = "--json", description = "Print the whole result, as JSON.")
  private boolean json;

  private final Sources sources;
  private final Terminal terminal;

  CallCommand(Sources sources, Terminal terminal) {
    this.sources = sources;
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    try (Engine engine = Engine.start(sources, "warn")) {
      Fields params =
          Fields.of("name", tool)
              .with("arguments", parseArguments())
              .with("_meta", Fields.of(Meta.PROGRESS_TOKEN, "call"));
      Fields result =
          engine.await(
              () ->
                  new CommandLineCaller(engine.gateway(Recall.UNTIL_CALLED))
                      .request(Method.CALL_TOOL, params));
      if ("input_required".equals(result.text("resultType"))) {
        throw RpcException.internal("The tool needs input that the command line cannot give.");
      }
      print(result);
      return result.isTrue("isError") ? Main.FAILED : Main.DONE;
    }
  }

  private Json parseArguments() throws IOException {
    String fix = " Write the arguments as one JSON object, such as '{\"path\": \".\"}'.";
    try {
      Json parsed =
          arguments.equals("-") ? Json.parse(terminal.in().readAllBytes()) : Json.parse(arguments);
      if (!parsed.isObject()) {
        throw new ConfigException("The arguments are not an object." + fix);
      }
      return parsed;
    } catch (RpcException e) {
      throw new ConfigException(e.getMessage() + fix);
    }
  }

  private void print(Fields result) {
    PrintWriter out = terminal.writer();
    List<Json> content = result.elements("content");
    if (json) {
      out.println(result);
    } else if (content.isEmpty() && result.has("structuredContent")) {
      out.println(result.get("structuredContent"));
    } else {
      content.forEach(block -> out.println(forPerson(describe(block.fields()))));
    }
  }

  /** A tool's text must not drive a terminal. A pipe gets it as it is. */
  @SuppressWarnings("SystemConsoleNull")
  private static String forPerson(String text) {
    return System.console() == null ? text : text.replaceAll("[\\p{Cc}&&[^\\n\\t]]", "");
  }

  private static String describe(Fields block) {
    Fields body = block.has("resource") ? block.fields("resource") : block;
    String text = body.text("text");
    String what = body.has("uri") ? body.text("uri") : body.text("mimeType");
    return text != null
        ? text
        : "[" + block.text("type") + " " + what + "; --json prints all of it]";
  }
}

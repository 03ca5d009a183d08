package dev.patchbay.builtin;

import dev.patchbay.config.Appearance;
import dev.patchbay.config.Config;
import dev.patchbay.config.Glob;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.tool.Results;
import dev.patchbay.tool.Tool;
import dev.patchbay.tool.Toolbox;
import dev.patchbay.upstream.LocalServer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One workspace's built-in tools and prompts, as a server like any other. */
public record BuiltinServer(
    String workspace, Map<BuiltinTool, Backend> backends, List<Prompt> prompts)
    implements LocalServer {
  public static final String NAME = "built-in";

  /** Unprefixed, and callable by their whole names even where those are shortened in a list. */
  private static final Appearance APPEARANCE =
      new Appearance(
          "", true, List.of(""), Appearance.EVERY_TOOL, List.of(), Map.of(), List.of(), false);

  /**
   * Adds the server to the workspace, if it has anything to offer. Of two backends for a tool, the
   * earlier serves it.
   */
  public static Config addTo(
      Config config, String workspace, List<Backend> backends, List<Prompt> morePrompts) {
    Map<BuiltinTool, Backend> offered = new EnumMap<>(BuiltinTool.class);
    backends.forEach(
        backend -> backend.tools().forEach(tool -> offered.putIfAbsent(tool, backend)));
    offered
        .keySet()
        .removeIf(tool -> !Glob.anyMatches(config.settings().builtinTools(), tool.toolName()));
    List<Prompt> prompts =
        Stream.of(
                morePrompts.stream(),
                backends.stream().flatMap(backend -> backend.prompts().stream()),
                config.servers(workspace).stream()
                    .filter(server -> server.source() != ServerConfig.Source.HOSTED)
                    .map(server -> Prompt.instructionsOf(server, server.name())))
            .flatMap(some -> some)
            .filter(prompt -> !prompt.messages().isEmpty())
            .toList();
    return offered.isEmpty() && prompts.isEmpty()
        ? config
        : config.plus(
            workspace,
            List.of(
                ServerConfig.of(
                        NAME,
                        ServerConfig.Source.BUILT_IN,
                        new BuiltinServer(workspace, offered, prompts),
                        ServerConfig.Era.MODERN)
                    .with(APPEARANCE)));
  }

  @Override
  public String label() {
    return NAME;
  }

  @Override
  public Service start() {
    Map<String, Fields> definitions = BuiltinTool.definitions();
    Toolbox tools =
        Toolbox.failingWithErrors(
            backends.entrySet().stream()
                .map(
                    offer ->
                        new Tool(
                            Objects.requireNonNull(definitions.get(offer.getKey().toolName())),
                            action(offer.getKey(), offer.getValue())))
                .toList());
    return new Service() {
      @Override
      public Fields capabilities() {
        return tools.capabilities().with("prompts", Fields.EMPTY);
      }

      @Override
      public Fields answer(Message request, Identity caller) throws Exception {
        if (request.is(ListKind.PROMPTS.method)) {
          return Fields.of(
              ListKind.PROMPTS.field,
              Json.array(prompts.stream().map(Prompt::definition).toList()));
        }
        return request.is(Method.GET_PROMPT)
            ? prompt(request.params().text("name")).content()
            : tools.answer(request, caller);
      }
    };
  }

  private Tool.Action action(BuiltinTool tool, Backend backend) {
    return (arguments, caller) -> {
      Fields reply = backend.run(tool, arguments, workspace, caller);
      return Results.structured(tool.inWords(reply), reply);
    };
  }

  private Prompt prompt(@Nullable String name) {
    return prompts.stream()
        .filter(prompt -> prompt.name().equals(name))
        .findFirst()
        .orElseThrow(() -> RpcException.invalidParams("Unknown prompt: " + name));
  }
}

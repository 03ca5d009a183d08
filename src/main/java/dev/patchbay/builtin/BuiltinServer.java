package dev.patchbay.builtin;

import dev.patchbay.config.Appearance;
import dev.patchbay.config.Config;
import dev.patchbay.config.Glob;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.tool.Results;
import dev.patchbay.tool.Tool;
import dev.patchbay.tool.Toolbox;
import dev.patchbay.upstream.LocalCall;
import dev.patchbay.upstream.LocalServer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One workspace's built-in tools, prompts and resources, as a server like any other. */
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
    Backend documents = backends.get(BuiltinTool.GET_DOCUMENT);
    Shelf shelf = documents == null ? null : documents.shelf();
    return new Service() {
      @Override
      public Fields capabilities() {
        Fields offered = tools.capabilities().with("prompts", Fields.EMPTY);
        return shelf == null ? offered : offered.with("resources", Fields.EMPTY);
      }

      @Override
      public void announceTo(Consumer<ListKind> listChanged) {
        if (shelf != null) {
          shelf.onChange(workspace, () -> listChanged.accept(ListKind.RESOURCES));
        }
      }

      @Override
      public Fields answer(Message request, LocalCall call) throws Exception {
        if (shelf != null && request.method().startsWith("resources/")) {
          return fromShelf(shelf, request, call);
        }
        if (request.is(ListKind.PROMPTS.method)) {
          return Fields.of(
              ListKind.PROMPTS.field,
              Json.array(prompts.stream().map(Prompt::definition).toList()));
        }
        return request.is(Method.GET_PROMPT)
            ? prompt(request.params().text("name")).content()
            : tools.answer(request, call);
      }
    };
  }

  private Fields fromShelf(Shelf shelf, Message request, LocalCall call) {
    ListKind kind = ListKind.requestedBy(request);
    if (kind != null) {
      return Fields.of(
          kind.field,
          Json.array(kind == ListKind.RESOURCES ? shelf.resources(workspace) : shelf.templates()));
    }
    String uri = Objects.toString(request.params().text("uri"));
    return Fields.of("contents", Json.array(List.of(shelf.read(uri, workspace, call.caller()))))
        .with("ttlMs", 0)
        .with("cacheScope", "private");
  }

  private Tool.Action action(BuiltinTool tool, Backend backend) {
    return (arguments, call) -> {
      Fields reply = backend.run(tool, arguments, workspace, call);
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

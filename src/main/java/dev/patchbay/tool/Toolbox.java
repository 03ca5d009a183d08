package dev.patchbay.tool;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Literal;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.upstream.LocalCall;
import dev.patchbay.upstream.LocalServer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Serves a fixed set of tools. */
public final class Toolbox implements LocalServer.Service {
  private final Map<String, Tool> tools = new LinkedHashMap<>();
  private final Map<String, InputSchema> schemas = new ConcurrentHashMap<>();
  private final Function<RpcException, Fields> onFailure;

  private Toolbox(List<Tool> offered, Function<RpcException, Fields> onFailure) {
    offered.forEach(tool -> tools.put(tool.name(), tool));
    this.onFailure = onFailure;
  }

  /** A failed call gives a result with {@code isError}, which the model gets to read. */
  public static Toolbox failingInResults(List<Tool> tools) {
    return new Toolbox(tools, failure -> Results.error(String.valueOf(failure.getMessage())));
  }

  /** A failed call gives a JSON-RPC error. */
  public static Toolbox failingWithErrors(List<Tool> tools) {
    return new Toolbox(
        tools,
        failure -> {
          throw failure;
        });
  }

  @Override
  public Fields capabilities() {
    return Fields.of("tools", Fields.EMPTY);
  }

  @Override
  public Fields answer(Message request, LocalCall call) throws InterruptedException {
    if (request.is(ListKind.TOOLS.method)) {
      return Fields.of("tools", Json.array(tools.values().stream().map(Tool::definition).toList()));
    }
    if (!request.is(Method.CALL_TOOL)) {
      throw RpcException.methodNotFound(request.method());
    }
    Tool tool = tools.get(request.params().text("name"));
    if (tool == null) {
      throw RpcException.invalidParams("Unknown tool: " + request.params().text("name"));
    }
    try {
      return tool.action().run(checked(tool, request.params().get("arguments")), call);
    } catch (InterruptedException e) {
      throw e;
    } catch (RpcException e) {
      return onFailure.apply(e);
    } catch (Exception e) {
      return onFailure.apply(
          RpcException.internal(Objects.requireNonNullElse(e.getMessage(), e.toString())));
    }
  }

  /** Gives the arguments, with the schema's defaults for those that are missing. */
  private Fields checked(Tool tool, @Nullable Json given) {
    Json arguments = given == null || given.equals(Literal.NULL) ? Fields.EMPTY : given;
    InputSchema schema =
        schemas.computeIfAbsent(
            tool.name(), name -> new InputSchema(tool.definition().fields("inputSchema")));
    String problems = schema.problemsWith(arguments);
    if (!problems.isEmpty()) {
      throw RpcException.invalidParams(
          "Invalid arguments for " + tool.name() + ": " + problems + ".");
    }
    return schema.withDefaults(arguments.fields());
  }
}

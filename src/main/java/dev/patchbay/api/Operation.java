package dev.patchbay.api;

import dev.patchbay.config.Glob;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.tool.InputSchema;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One method of one path, with what the document says of who may call it and what it takes. */
final class Operation {
  private static final Pattern VARIABLE = Pattern.compile("\\{(\\w+)}");

  final String id;
  final String method;
  final int successStatus;

  private final Fields definition;
  private final Pattern path;
  private final List<String> variables;
  private final Parameters parameters;
  private final @Nullable InputSchema jsonBody;

  /** Then a body, which may be large, need not be decoded to be checked. */
  private final boolean takesAnyObject;

  Operation(Contract contract, String method, String path, Fields definition) {
    this.id = Objects.requireNonNull(definition.text("operationId"));
    this.method = method.toUpperCase(Locale.ROOT);
    this.successStatus =
        Stream.of(201, 204)
            .filter(status -> definition.fields("responses").has(status.toString()))
            .findFirst()
            .orElse(200);
    this.definition = definition;
    this.path = Pattern.compile(VARIABLE.matcher(path).replaceAll("(?<$1>[^/]+)"));
    this.variables = VARIABLE.matcher(path).results().map(variable -> variable.group(1)).toList();
    this.parameters = new Parameters(contract, definition.elements("parameters"));
    Fields json =
        contract
            .resolve(definition.fields("requestBody"))
            .fields("content")
            .fields("application/json");
    this.jsonBody = json.isEmpty() ? null : contract.checker(json.fields("schema"));
    this.takesAnyObject = json.fields("schema").meansTheSameAs(Fields.of("type", "object"));
  }

  boolean isAt(String rawPath) {
    return path.matcher(rawPath).matches();
  }

  boolean takesBody() {
    return definition.has("requestBody");
  }

  void checkOpenTo(Identity caller) {
    String tool = definition.text("x-tool");
    if (definition.isTrue("x-admin") && !caller.admin()) {
      throw RpcException.forbidden("Only an admin of this workspace may do that.");
    }
    if (tool != null && !Glob.anyMatches(caller.tools(), tool)) {
      throw RpcException.forbidden("This needs a key that may use " + tool + ".");
    }
  }

  Fields readParameters(String rawPath, String rawQuery) {
    Matcher matched = path.matcher(rawPath);
    try {
      Map<String, List<String>> given =
          new LinkedHashMap<>(
              new QueryStringDecoder(rawQuery, StandardCharsets.UTF_8, false, 1024, true)
                  .parameters());
      if (matched.matches()) {
        variables.forEach(
            name ->
                given.put(
                    name,
                    List.of(
                        new QueryStringDecoder("/" + matched.group(name)).path().substring(1))));
      }
      return parameters.read(given);
    } catch (IllegalArgumentException e) {
      throw RpcException.invalidRequest("The address is not properly percent-encoded.");
    }
  }

  /** Empty where the operation takes no JSON. */
  Fields readBody(byte[] bytes) {
    if (jsonBody == null) {
      return Fields.EMPTY;
    }
    Json body = bytes.length == 0 ? Fields.EMPTY : Json.parseStrictly(bytes);
    String problems = takesAnyObject && body.isObject() ? "" : jsonBody.problemsWith(body);
    if (!problems.isEmpty()) {
      throw RpcException.invalidRequest("Invalid body: " + problems + ".");
    }
    return jsonBody.withDefaults(body.fields());
  }
}

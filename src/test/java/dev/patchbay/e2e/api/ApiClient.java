package dev.patchbay.e2e.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Patchbay;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Locale;
import java.util.Objects;

/** Calls the API with one key, and holds every response to the OpenAPI document that it serves. */
public final class ApiClient {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final URI root;
  private final String key;
  final JsonNode contract;

  public ApiClient(Patchbay gateway, String key) {
    this.root = gateway.url().resolve("/api");
    this.key = key;
    this.contract = Json.parse(gateway.http("/api/openapi.json").send("GET").body());
  }

  /** The body's quotes may be single. */
  public JsonNode ok(String method, String path, String body) {
    HttpResponse<String> response = send(method, path, body);
    assertThat(response.statusCode()).as(response.body()).isBetween(200, 204);
    return response.body().isEmpty() ? Json.object() : Json.parse(response.body());
  }

  public JsonNode get(String path) {
    return ok("GET", path, "");
  }

  /** Gives the status and the message. */
  public String refusal(String method, String path, String body) {
    HttpResponse<String> response = send(method, path, body);
    return response.statusCode() + " " + Json.parse(response.body()).at("/error/message").asText();
  }

  HttpResponse<String> send(String method, String path, String body) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(root + path))
            .header("Authorization", "Bearer " + key)
            .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
            .build();
    HttpResponse<String> response =
        HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
    contract.get("paths").properties().stream()
        .filter(
            each -> path.split("\\?", 2)[0].matches(each.getKey().replaceAll("\\{\\w+}", "[^/]+")))
        .map(each -> each.getValue().get(method.toLowerCase(Locale.ROOT)))
        .filter(Objects::nonNull)
        .findFirst()
        .ifPresent(operation -> check(operation.get("responses"), response));
    return response;
  }

  private void check(JsonNode responses, HttpResponse<String> response) {
    JsonNode declared =
        responses.get(
            response.statusCode() < 300 ? String.valueOf(response.statusCode()) : "default");
    assertThat(declared).as("the response %s", response).isNotNull();
    JsonNode resolved =
        declared.has("$ref") ? contract.at(declared.get("$ref").asText().substring(1)) : declared;
    if (resolved.at("/content/application~1json/schema").deepCopy() instanceof ObjectNode schema) {
      schema.set("components", contract.get("components"));
      assertThat(
              SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                  .getSchema(schema)
                  .validate(Json.parse(response.body())))
          .as(response.body())
          .isEmpty();
    }
  }
}

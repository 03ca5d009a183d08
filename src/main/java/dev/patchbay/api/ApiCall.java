package dev.patchbay.api;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.RpcException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * A request that has been let in and checked.
 *
 * @param caller always names its workspace
 * @param parameters of the path and the query
 * @param body empty unless the operation takes JSON
 * @param abandoned completes if the client hangs up
 */
@SuppressWarnings("ArrayRecordComponent")
public record ApiCall(
    Identity caller,
    Fields parameters,
    Fields body,
    byte[] bytes,
    CompletableFuture<Void> abandoned) {
  String workspace() {
    return Objects.requireNonNull(caller.workspace());
  }

  /** A parameter or a member of the body that is required, or has a default. */
  String text(String name) {
    return Objects.requireNonNull(holderOf(name).text(name), name);
  }

  List<String> texts(String name) {
    return holderOf(name).elements(name).stream().map(Json::plain).toList();
  }

  Optional<Instant> time(String name) {
    try {
      return Optional.ofNullable(holderOf(name).text(name))
          .map(time -> OffsetDateTime.parse(time).toInstant());
    } catch (DateTimeParseException e) {
      throw RpcException.invalidRequest(
          "\"" + name + "\" is not a time such as 2030-12-31T08:00:00Z.");
    }
  }

  int number(String name) {
    return (int) parameters.integer(name, 0);
  }

  private Fields holderOf(String name) {
    return parameters.has(name) ? parameters : body;
  }
}

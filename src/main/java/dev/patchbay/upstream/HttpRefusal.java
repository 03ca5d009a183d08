package dev.patchbay.upstream;

import dev.patchbay.net.Response;
import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.upstream.ServerFailure.Kind;
import io.vertx.core.Future;
import java.util.regex.Pattern;

/** An HTTP error status from a server, and what it means for the call. */
record HttpRefusal(int status, Fields body) {
  private static final int MAX_BODY_BYTES = 1024 * 1024;

  /** Servers built from the SDKs' examples answer 400, not 404, for a session they do not know. */
  private static final Pattern NO_SESSION =
      Pattern.compile("session.?id|not initialized|protocol version", Pattern.CASE_INSENSITIVE);

  static Future<HttpRefusal> read(Response response) {
    return HttpBodies.whole(response, MAX_BODY_BYTES)
        .transform(
            body ->
                Future.succeededFuture(
                    new HttpRefusal(
                        response.status(),
                        body.succeeded() ? parse(body.result().take()) : Fields.EMPTY)));
  }

  private static Fields parse(byte[] body) {
    try {
      return Json.parse(body).fields();
    } catch (RpcException e) {
      return Fields.EMPTY;
    }
  }

  /** Whether the body is the server's JSON-RPC answer to the call, to be relayed like any other. */
  boolean answers(long callId, boolean inSession) {
    long code = body.fields("error").integer("code", 0);
    boolean modernError =
        code <= ErrorCode.HEADER_MISMATCH && code >= ErrorCode.UNSUPPORTED_VERSION;
    return code != 0
        && (modernError || body.integer("id", -1) == callId)
        && status != 401
        && !(status == 404 && inSession && code != ErrorCode.METHOD_NOT_FOUND);
  }

  /** Whether a server that was legacy turned the request away because it is now modern only. */
  boolean demandsModern() {
    long code = body.fields("error").integer("code", 0);
    return status == 400
        && (code == ErrorCode.UNSUPPORTED_VERSION || code == ErrorCode.HEADER_MISMATCH);
  }

  ServerFailure toFailure(boolean inSession) {
    String said = body.fields("error").text("message");
    String reason = "answered HTTP " + status + (said == null ? "" : " (" + said + ")");
    if ((status == 404 && inSession)
        || (status == 400 && said != null && NO_SESSION.matcher(said).find())) {
      return new ServerFailure(Kind.STALE, reason + ".");
    }
    return switch (status) {
      case 401, 403 ->
          new ServerFailure(
              Kind.FAILED,
              reason + ". Check its credentials, such as Authorization in its \"headers\".");
      case 400, 404, 405 ->
          new ServerFailure(
              Kind.WRONG_TRANSPORT,
              reason
                  + ". Check the URL's path, and leave out \"type\" to have the transport found.");
      case 426 ->
          new ServerFailure(
              Kind.FAILED,
              reason + ". For a WebSocket server, start the URL with ws:// or wss://.");
      case 301, 302, 303, 307, 308 ->
          new ServerFailure(
              Kind.FAILED, reason + ", a redirect that cannot be followed. Use the final URL.");
      default -> new ServerFailure(Kind.FAILED, reason + ".");
    };
  }
}

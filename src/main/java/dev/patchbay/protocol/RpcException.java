package dev.patchbay.protocol;

import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A failure that is meant for the other side to read, so it has a code and no stack trace. */
public class RpcException extends RuntimeException {
  public static final String RETRY_AFTER = "retryAfterSeconds";

  private final Fields error;
  private final int status;

  public RpcException(int code, String message) {
    this(Fields.of("code", Json.of(code)).with("message", message), 200);
  }

  /** Passes on an error object that someone else sent. */
  public RpcException(Fields error) {
    this(error, 200);
  }

  private RpcException(Fields error, int status) {
    super(error.text("message"), null, false, false);
    this.error = error;
    this.status = status;
  }

  public static RpcException invalidRequest(String message) {
    return new RpcException(ErrorCode.INVALID_REQUEST, message).status(400);
  }

  public static RpcException invalidParams(String message) {
    return new RpcException(ErrorCode.INVALID_PARAMS, message);
  }

  public static RpcException methodNotFound(String method) {
    return new RpcException(ErrorCode.METHOD_NOT_FOUND, "Method not found: " + method);
  }

  public static RpcException resourceNotFound(String uri) {
    return new RpcException(ErrorCode.RESOURCE_NOT_FOUND, "Resource not found: " + uri)
        .data(Fields.of("uri", uri));
  }

  public static RpcException internal(String message) {
    return new RpcException(ErrorCode.INTERNAL_ERROR, message);
  }

  public static RpcException unauthorized(String message) {
    return new RpcException(ErrorCode.UNAUTHORIZED, message).status(401);
  }

  public static RpcException forbidden(String message) {
    return invalidRequest(message).status(403);
  }

  public static RpcException tooLarge(int limit) {
    return invalidRequest(
            "The message is larger than the limit of " + limit + " bytes (limits.maxMessageBytes).")
        .status(413);
  }

  /** A limit that may have room again shortly. */
  public static RpcException limitReached(int status, long retryAfterSeconds, String message) {
    return new RpcException(ErrorCode.LIMIT_REACHED, message)
        .data(Fields.EMPTY.with(RETRY_AFTER, retryAfterSeconds))
        .status(status);
  }

  /** Any other exception is a bug: it is logged, and its text stays in the log. */
  public static RpcException of(Throwable failure) {
    if (failure instanceof RpcException expected) {
      return expected;
    }
    LoggerFactory.getLogger(RpcException.class).error("Unexpected failure", failure);
    return internal("Patchbay failed unexpectedly; its log has the details.");
  }

  public RpcException data(Json data) {
    return new RpcException(error.with("data", data), status);
  }

  public RpcException status(int httpStatus) {
    return new RpcException(error, httpStatus);
  }

  /** The HTTP status that goes with this failure, where headers have not been sent yet. */
  public int status() {
    return status;
  }

  public Fields error() {
    return error;
  }

  public Message toResponse(@Nullable Json id) {
    return Message.error(error).withId(id == null ? Literal.NULL : id);
  }
}

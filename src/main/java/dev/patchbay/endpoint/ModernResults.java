package dev.patchbay.endpoint;

import dev.patchbay.protocol.Elsewhere;
import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.InputRequired;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.RpcException;

/** Gives a response what the modern revision requires. A modern response passes untouched. */
final class ModernResults {
  static final Fields COMPLETE = Fields.of(InputRequired.RESULT_TYPE, "complete");

  /** A legacy server promises nothing about caching, so neither does the gateway. */
  private static final Fields UNCACHED = COMPLETE.with("ttlMs", 0).with("cacheScope", "private");

  private ModernResults() {}

  static void answer(Exchange exchange, Message response) {
    if (response.isError()) {
      answerError(exchange, response, 200);
    } else if (response.result().has(InputRequired.RESULT_TYPE)) {
      exchange.answer(response, 200);
    } else {
      Fields required = isCacheable(exchange.request) ? UNCACHED : COMPLETE;
      exchange.answer(response.withResult(response.result().withDefaults(required)), 200);
    }
  }

  static void fail(Exchange exchange, Throwable failure) {
    if (failure instanceof Elsewhere) {
      exchange.fail(failure);
      return;
    }
    RpcException error = RpcException.of(failure);
    answerError(exchange, error.toResponse(null), error.status());
  }

  private static void answerError(Exchange exchange, Message response, int usualStatus) {
    switch ((int) response.error().integer("code", 0)) {
      case ErrorCode.RESOURCE_NOT_FOUND ->
          exchange.answer(response.withErrorCode(ErrorCode.INVALID_PARAMS), usualStatus);
      case ErrorCode.URL_ELICITATION_REQUIRED ->
          exchange.answer(response.withErrorCode(ErrorCode.INTERNAL_ERROR), usualStatus);
      case ErrorCode.METHOD_NOT_FOUND -> exchange.answer(response, 404);
      case ErrorCode.HEADER_MISMATCH, ErrorCode.MISSING_CAPABILITY, ErrorCode.UNSUPPORTED_VERSION ->
          exchange.answer(response, 400);
      default -> exchange.answer(response, usualStatus);
    }
  }

  private static boolean isCacheable(Message request) {
    return request.is(Method.READ_RESOURCE)
        || request.is(Method.DISCOVER)
        || ListKind.requestedBy(request) != null;
  }
}

package dev.patchbay.api;

import java.util.Map;
import java.util.function.Consumer;

/** The code behind some of the operations. */
public interface Handlers {
  /** It runs on a thread that may block. */
  interface Handler {
    Answer answer(ApiCall call) throws Exception;
  }

  /** By each one's {@code operationId}. */
  Map<String, Handler> byOperation();

  /** For an operation that has nothing to say. */
  static Handler doing(Consumer<ApiCall> action) {
    return call -> {
      action.accept(call);
      return Answer.NOTHING;
    };
  }
}

package dev.patchbay.endpoint;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Message;

/** The modern way for a server to ask: an interim result, and a retry that has the answers. */
final class InputRequired {
  static final String RESULT_TYPE = "resultType";
  static final String REQUESTS = "inputRequests";
  static final String RESPONSES = "inputResponses";
  static final String STATE = "requestState";

  private static final String TYPE = "input_required";

  private InputRequired() {}

  static boolean isIn(Message response) {
    return TYPE.equals(response.result().text(RESULT_TYPE));
  }

  static Message result(Fields requests, String state) {
    return Message.result(Fields.of(RESULT_TYPE, TYPE).with(REQUESTS, requests).with(STATE, state));
  }

  /** A legacy server's request, as one of the {@code inputRequests}. */
  static Json request(Message question) {
    return Fields.of("method", question.method())
        .with("params", question.params().without("elicitationId"));
  }
}

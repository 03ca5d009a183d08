package dev.patchbay.protocol;

/** The modern way for a server to ask: an interim result, and a retry that has the answers. */
public final class InputRequired {
  public static final String RESULT_TYPE = "resultType";
  public static final String REQUESTS = "inputRequests";
  public static final String RESPONSES = "inputResponses";
  public static final String STATE = "requestState";

  private static final String TYPE = "input_required";

  private InputRequired() {}

  public static boolean isIn(Message response) {
    return TYPE.equals(response.result().text(RESULT_TYPE));
  }

  public static Message result(Fields requests, String state) {
    return Message.result(Fields.of(RESULT_TYPE, TYPE).with(REQUESTS, requests).with(STATE, state));
  }

  /** A legacy server's request, as one of the {@code inputRequests}. */
  public static Json request(Message question) {
    return Fields.of("method", question.method())
        .with("params", question.params().without("elicitationId"));
  }
}

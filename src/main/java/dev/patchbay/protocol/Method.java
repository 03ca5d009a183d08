package dev.patchbay.protocol;

/** The names of the methods that Patchbay acts on. Lists have theirs in {@link ListKind}. */
public final class Method {
  public static final String INITIALIZE = "initialize";
  public static final String DISCOVER = "server/discover";
  public static final String PING = "ping";
  public static final String SET_LOG_LEVEL = "logging/setLevel";
  public static final String CALL_TOOL = "tools/call";
  public static final String GET_PROMPT = "prompts/get";
  public static final String READ_RESOURCE = "resources/read";
  public static final String COMPLETE = "completion/complete";
  public static final String SUBSCRIBE = "resources/subscribe";
  public static final String UNSUBSCRIBE = "resources/unsubscribe";
  public static final String LISTEN = "subscriptions/listen";

  public static final String GET_TASK = "tasks/get";
  public static final String UPDATE_TASK = "tasks/update";
  public static final String CANCEL_TASK = "tasks/cancel";
  public static final String TASK_RESULT = "tasks/result";
  public static final String LIST_TASKS = "tasks/list";

  public static final String ELICIT = "elicitation/create";
  public static final String SAMPLE = "sampling/createMessage";
  public static final String LIST_ROOTS = "roots/list";

  public static final String INITIALIZED = "notifications/initialized";
  public static final String CANCELLED = "notifications/cancelled";
  public static final String PROGRESS = "notifications/progress";
  public static final String LOG = "notifications/message";
  public static final String RESOURCE_UPDATED = "notifications/resources/updated";
  public static final String LISTEN_ACKNOWLEDGED = "notifications/subscriptions/acknowledged";
  public static final String ELICITATION_COMPLETE = "notifications/elicitation/complete";
  public static final String LEGACY_TASK_STATUS = "notifications/tasks/status";
  public static final String TASK_STATUS = "notifications/tasks";

  private Method() {}
}

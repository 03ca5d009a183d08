package dev.patchbay.bench;

/**
 * What a {@link Link} asks, before it is worded for an interface.
 *
 * @param name of a tool, prompt or file, or a resource's URI
 * @param body the arguments as a JSON object, or a file's text
 */
record Request(long id, String method, String name, String body, boolean wantsProgress) {
  static final String CALL = "tools/call";
  static final String LIST = "tools/list";
  static final String PROMPT = "prompts/get";
  static final String READ = "resources/read";

  /** No method of MCP: the API and the console each have their own way. */
  static final String UPLOAD = "upload";

  String message(Era era) {
    String params =
        switch (method) {
          case LIST -> "";
          case READ -> "\"uri\":\"" + name + "\"";
          default -> "\"name\":\"" + name + "\",\"arguments\":" + body;
        };
    return wantsProgress
        ? era.followedRequest(id, method, params)
        : era.request(id, method, params);
  }
}

package dev.patchbay.protocol;

/** The JSON-RPC error codes that Patchbay sends or acts on. */
public final class ErrorCode {
  public static final int PARSE_ERROR = -32700;
  public static final int INVALID_REQUEST = -32600;
  public static final int METHOD_NOT_FOUND = -32601;
  public static final int INVALID_PARAMS = -32602;
  public static final int INTERNAL_ERROR = -32603;

  /** As the official SDKs and the plugged.in proxy have it. */
  public static final int UNAUTHORIZED = -32001;

  // Legacy only.
  public static final int RESOURCE_NOT_FOUND = -32002;
  public static final int URL_ELICITATION_REQUIRED = -32042;

  // Modern only.
  public static final int HEADER_MISMATCH = -32020;
  public static final int MISSING_CAPABILITY = -32021;
  public static final int UNSUPPORTED_VERSION = -32022;

  /** Patchbay's own, outside the range that JSON-RPC and MCP reserve. */
  public static final int LIMIT_REACHED = -31000;

  private ErrorCode() {}
}

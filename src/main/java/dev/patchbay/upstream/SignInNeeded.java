package dev.patchbay.upstream;

import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.RpcException;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A call did not run, for want of a sign-in that its user can make on a page of the console. */
public final class SignInNeeded extends RpcException {
  private static final Set<String> MAY_ELICIT =
      Set.of(Method.CALL_TOOL, Method.GET_PROMPT, Method.READ_RESOURCE);

  private final String server;
  private final String page;

  SignInNeeded(String reason, String server, String page) {
    super(ErrorCode.INTERNAL_ERROR, reason + " You can also sign in at " + page);
    this.server = server;
    this.page = page;
  }

  /** The error that has the client lead its user to the page; null if the client cannot. */
  public @Nullable Message asElicitation(Message request, Caller caller) {
    if (!MAY_ELICIT.contains(request.method())
        || !caller.capabilities().fields("elicitation").has("url")) {
      return null;
    }
    Fields elicitation =
        Fields.of("mode", "url")
            .with("elicitationId", UUID.randomUUID().toString())
            .with("url", page)
            .with("message", "Sign in to '" + server + "' with your own account.");
    return data(Fields.of("elicitations", Json.array(List.of(elicitation))))
        .toResponse(null)
        .withErrorCode(ErrorCode.URL_ELICITATION_REQUIRED);
  }
}

package dev.patchbay.protocol;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells whichever step is working on a request that it is no longer wanted. */
public final class Cancellation {
  private @Nullable String reason;
  private @Nullable Consumer<String> handler;

  /** The notification that cancels a request on a shared stream. */
  public static Message notice(Json requestId, String reason) {
    return Message.notification(Method.CANCELLED)
        .withParams(Fields.of("requestId", requestId).with("reason", reason));
  }

  public void cancel(String why) {
    if (reason == null) {
      reason = why;
      if (handler != null) {
        handler.accept(why);
      }
    }
  }

  public static String reasonOf(Message notice) {
    String why = notice.params().text("reason");
    return why == null ? "Cancelled by the sender" : why;
  }

  public boolean isCancelled() {
    return reason != null;
  }

  /** Replaces the handler of the step before, and runs at once if it is too late. */
  public void onCancel(Consumer<String> next) {
    handler = next;
    if (reason != null) {
      next.accept(reason);
    }
  }
}

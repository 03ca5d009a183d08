package dev.patchbay.upstream;

import dev.patchbay.config.Target;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Message;
import java.util.function.Consumer;

/**
 * A server inside Patchbay's own process. It is plain blocking Java, and runs on worker threads.
 */
public interface LocalServer extends Target.Local {
  /** Gets ready to serve. A failure is reported, and it is tried again later, as for any server. */
  Service start() throws Exception;

  /** A started server. Requests may come at once from several threads. */
  interface Service {
    Fields capabilities();

    /**
     * Gives the request's result. The thread is interrupted if the call is cancelled or times out.
     *
     * @throws RpcException to answer with that error
     */
    Fields answer(Message request, LocalCall call) throws Exception;

    /** Is given the way to say, from any thread, that one of its lists has changed. */
    default void announceTo(Consumer<ListKind> listChanged) {}

    default void close() {}
  }
}

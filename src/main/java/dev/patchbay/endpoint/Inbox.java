package dev.patchbay.endpoint;

import dev.patchbay.gateway.Gateway;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.McpHeaders;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Meta;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.Revision;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.MultiMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where every client's messages arrive, on any transport, and the one place that picks an era. */
final class Inbox {
  private final Gateway gateway;
  private final LegacyEra legacy;
  private final ModernEra modern;

  Inbox(Gateway gateway, Cluster cluster) {
    this.gateway = gateway;
    this.legacy = new LegacyEra(gateway);
    this.modern = new ModernEra(gateway, cluster);
  }

  static boolean isModern(Message message, @Nullable MultiMap headers) {
    return Revision.isModern(message.meta().text(Meta.VERSION))
        || (headers != null && Revision.isModern(headers.get(McpHeaders.VERSION)))
        || message.is(Method.DISCOVER);
  }

  /** Takes a message, a batch or neither. Whatever it is, the replies come to an end. */
  void accept(Json json, Sender sender, Replies replies) {
    try {
      if (json.isArray()) {
        acceptBatch(json.elements(), sender, replies);
      } else {
        accept(Message.of(json), sender, replies);
      }
    } catch (RpcException e) {
      replies.fail(Message.idOf(json), e);
    }
  }

  void accept(Message message, Sender sender, Replies replies) {
    if (!message.isRequest()) {
      ClientSession session = sender.session();
      if (session != null && sender.arrival().passesOn(message, sender, session, replies)) {
        return;
      }
      if (session != null) {
        note(message, session);
      }
      replies.drop();
      return;
    }
    Exchange exchange = new Exchange(message, sender, replies);
    try {
      if (sender.identity().isPublic() && !isPublic(message)) {
        throw Admission.keyNeeded();
      }
      if (isModern(message, sender.headers())) {
        modern.serve(exchange);
      } else {
        legacy.serve(exchange);
      }
    } catch (RuntimeException e) {
      exchange.fail(e);
    }
  }

  private static boolean isPublic(Message request) {
    return ListKind.requestedBy(request) != null
        || request.is(Method.INITIALIZE)
        || request.is(Method.DISCOVER)
        || request.is(Method.PING);
  }

  /** Without a session these are ignored: the id in a cancellation could be anyone's. */
  private void note(Message message, ClientSession session) {
    if (message.isResponse()) {
      session.questions.answered(message);
    } else if (message.is(Method.CANCELLED)) {
      session.cancel(message);
    } else if (message.is(Method.INITIALIZED)) {
      session.initialized();
    } else {
      gateway.tell(session, message);
    }
  }

  private void acceptBatch(List<Json> batch, Sender sender, Replies replies) {
    ClientSession session = sender.session();
    String named = sender.headers() == null ? null : sender.headers().get(McpHeaders.VERSION);
    String revision = named != null ? named : Revision.DEFAULT_LEGACY;
    if (!Revision.hasBatches(revision)
        || (session != null && !Revision.hasBatches(session.revision()))) {
      throw RpcException.invalidRequest(
          "Batches ended with revision "
              + Revision.DEFAULT_LEGACY
              + ". Send one message at a time.");
    }
    if (batch.isEmpty() || batch.size() > BatchReplies.MAX_SIZE) {
      throw RpcException.invalidRequest(
          "A batch holds from 1 to " + BatchReplies.MAX_SIZE + " messages.");
    }
    BatchReplies answers = new BatchReplies(replies, batch.size());
    for (Json element : batch) {
      try {
        Message message = Message.of(element);
        if (message.is(Method.INITIALIZE) || isModern(message, null)) {
          throw RpcException.invalidRequest("This request cannot be part of a batch.");
        }
        accept(message, sender, answers);
      } catch (RpcException e) {
        answers.fail(Message.idOf(element), e);
      }
    }
  }

  /** Ends what would never end by itself: listen streams, and calls that wait for a retry. */
  void windDown() {
    modern.windDown();
  }
}

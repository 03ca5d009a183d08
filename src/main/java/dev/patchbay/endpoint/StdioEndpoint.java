package dev.patchbay.endpoint;

import dev.patchbay.gateway.Gateway;
import dev.patchbay.io.PipeListener;
import dev.patchbay.io.PipeWriter;
import dev.patchbay.io.StreamPipes;
import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.Framing;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.LineFramer;
import dev.patchbay.protocol.Remnant;
import dev.patchbay.protocol.RpcException;
import io.netty.buffer.ByteBuf;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.io.InputStream;
import java.io.OutputStream;

/** Serves the one client that started Patchbay. Its servers start with its first request. */
public final class StdioEndpoint implements Endpoint {

  private final Inbox inbox;
  private final Arrival arrival;
  private final ClientSession session;
  private final Buffers buffers;
  private final Buffers.Backlog backlog;
  private final PipeWriter out;
  private final Promise<Void> finished = Promise.promise();
  private int unanswered;
  private boolean inputEnded;

  public StdioEndpoint(Gateway gateway, InputStream stdin, OutputStream stdout) {
    Context loop = gateway.vertx().getOrCreateContext();

    Cluster alone = Cluster.alone();
    this.inbox = new Inbox(gateway, alone);
    this.arrival = new Arrival(Arrival.Way.PINNED, new Courier(gateway.vertx(), alone), inbox);
    this.session = new ClientSession(gateway, Identity.OPERATOR, null);
    this.buffers = new Buffers(gateway);
    this.backlog = buffers.new Backlog(false, () -> 0, this::clientGone);
    this.out = StreamPipes.writer(loop, "stdout", stdout);
    session.attach(new SharedStream(this::write, () -> {}));
    int maxBytes = gateway.limits().maxMessageBytes();
    LineFramer lines =
        new LineFramer(
            maxBytes, this::received, ends -> refuse(ends, RpcException.tooLarge(maxBytes)));
    StreamPipes.read(loop, "stdin", stdin, new PipeListener(lines::feed, () -> endOfInput(lines)));
  }

  private void received(byte[] line) {
    if (LineFramer.isBlank(line)) {
      return;
    }
    Json json;
    try {
      json = Json.parseStrictly(line);
      buffers.reserve(line.length);
    } catch (RpcException e) {
      refuse(Remnant.of(line), e);
      return;
    }
    unanswered++;
    inbox.accept(
        json,
        new Sender(Identity.OPERATOR, session, null, arrival),
        new SharedStream(this::write, () -> answered(line.length)));
  }

  private void answered(int requestBytes) {
    buffers.release(requestBytes);
    unanswered--;
    finishIfDone();
  }

  /** JSON-RPC gives a parse error no id. Past a limit, the id lets the sender's call end. */
  private void refuse(Remnant unread, RpcException refusal) {
    boolean notJson = refusal.error().integer("code", 0) == ErrorCode.PARSE_ERROR;
    if (unread.isResponse()) {
      session.questions.answered(refusal.toResponse(unread.id()));
    }
    if (notJson || !unread.isResponse()) {
      write(refusal.toResponse(notJson ? null : unread.id()).json());
    }
  }

  /** What was asked still gets its answer, so that one line can be piped in. */
  private void endOfInput(LineFramer lines) {
    lines.finish();
    inputEnded = true;
    session.questions.failAll();
    inbox.windDown();
    finishIfDone();
  }

  private void finishIfDone() {
    if (inputEnded && unanswered == 0) {
      inbox.windDown();
      finished.tryComplete();
    }
  }

  private boolean write(Json message) {
    ByteBuf line = Framing.LINE.frame(message);
    int size = line.readableBytes();
    backlog.track(out.write(line).onFailure(broken -> clientGone()), size);
    return true;
  }

  private void clientGone() {
    session.end();
    finished.tryComplete();
  }

  @Override
  public Future<Void> finished() {
    return finished.future();
  }

  @Override
  public void windDown() {
    inbox.windDown();
  }

  @Override
  public Future<Void> close() {
    return out.close();
  }
}

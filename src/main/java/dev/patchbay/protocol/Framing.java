package dev.patchbay.protocol;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.internal.buffer.BufferInternal;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;

/** How a message is wrapped on the wire. This is the one place where its bytes are copied out. */
public enum Framing {
  BODY("", ""),
  LINE("", "\n"),
  EVENT("event: message\ndata: ", "\n\n");

  @SuppressWarnings("ImmutableEnumChecker") // never written to
  private final byte[] before;

  @SuppressWarnings("ImmutableEnumChecker")
  private final byte[] after;

  Framing(String before, String after) {
    this.before = before.getBytes(StandardCharsets.US_ASCII);
    this.after = after.getBytes(StandardCharsets.US_ASCII);
  }

  /** The framed message in a pooled buffer, which the caller releases. */
  public ByteBuf frame(Json message) {
    int size = before.length + message.size() + after.length;
    ByteBuf out = ByteBufAllocator.DEFAULT.directBuffer(size).writeBytes(before);
    message.writeTo(out);
    return out.writeBytes(after);
  }

  /** Lends the framed message to a Vert.x write, until that write is over. */
  public Future<Void> write(Json message, Function<Buffer, Future<Void>> write) {
    ByteBuf frame = frame(message);
    return write.apply(BufferInternal.buffer(frame)).onComplete((done, failure) -> frame.release());
  }

  /** The bytes behind a Vert.x buffer, without a copy. */
  public static ByteBuf bytesOf(Buffer buffer) {
    return ((BufferInternal) buffer).unwrap();
  }
}

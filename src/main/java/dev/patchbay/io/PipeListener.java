package dev.patchbay.io;

import io.netty.buffer.ByteBuf;
import java.util.function.Consumer;

/**
 * Receives a pipe's bytes on the event loop.
 *
 * @param onChunk must copy what it keeps, as the buffer is used again
 */
public record PipeListener(Consumer<ByteBuf> onChunk, Runnable onEnd) {}

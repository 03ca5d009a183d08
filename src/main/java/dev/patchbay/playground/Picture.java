package dev.patchbay.playground;

/** An image from a tool's result. */
@SuppressWarnings("ArrayRecordComponent")
public record Picture(String id, String mimeType, byte[] content) {}

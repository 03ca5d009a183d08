package dev.patchbay.bench;

/** How two parties talk. */
enum Transport {
  HTTP,
  STDIO
}

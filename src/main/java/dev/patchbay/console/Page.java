package dev.patchbay.console;

import java.io.IOException;

/**
 * Answers a request, on a thread that may block. To refuse, it throws a {@link Problem}, or any of
 * the exceptions whose message is meant for people.
 */
public interface Page {
  Reply answer(Visit visit) throws IOException;
}

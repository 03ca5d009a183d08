package dev.patchbay.conformance;

import dev.patchbay.testing.Era;
import java.util.List;
import java.util.stream.Stream;

/** Server scenarios that no relay could pass, and why. */
record Inapplicable(String reason, List<String> scenarios) {
  private static final List<Inapplicable> MODERN_CLIENT_OF_LEGACY_SERVER =
      List.of(
          because(
              "It expects the question under the key user_name. A legacy question has no key, so"
                  + " Patchbay makes one up.",
              "input-required-result-basic-elicitation"),
          because(
              "It sends an answer under the key user_name with a first request. A legacy question"
                  + " has no key to match it to.",
              "input-required-result-ignore-extra-params"),
          because(
              "It needs the server to ask for roots, which a shared legacy server is not offered.",
              "input-required-result-basic-list-roots",
              "input-required-result-multiple-input-requests"),
          because(
              "Tasks are an extension of the modern revision, which a legacy server lacks.",
              "tasks-capability-negotiation",
              "tasks-dispatch-and-envelope",
              "tasks-lifecycle",
              "tasks-mrtr-composition",
              "tasks-mrtr-input",
              "tasks-request-headers",
              "tasks-request-state-removal",
              "tasks-required-task-error",
              "tasks-wire-fields"));

  /** What cannot apply when the suite speaks {@code client} and the fixture {@code server}. */
  static List<String> between(Era client, Era server) {
    Stream<Inapplicable> groups =
        client == Era.MODERN && server == Era.LEGACY
            ? MODERN_CLIENT_OF_LEGACY_SERVER.stream()
            : Stream.empty();
    return groups.flatMap(group -> group.scenarios().stream()).toList();
  }

  private static Inapplicable because(String reason, String... scenarios) {
    return new Inapplicable(reason, List.of(scenarios));
  }
}

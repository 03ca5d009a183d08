package dev.patchbay.e2e.activity;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import java.util.stream.IntStream;

/** What {@code patchbay activity} says of one home. */
record Reports(Launch launch) {
  JsonNode json(String words) {
    return Json.parse(text(words + " --json"));
  }

  String text(String words) {
    Child.Exit exit = launch.run(("activity " + words).split(" +"));
    assertThat(exit.code()).as(exit.stderr()).isZero();
    return exit.stdout();
  }

  static long sum(JsonNode rows, String field) {
    return IntStream.range(0, rows.size()).mapToLong(i -> rows.get(i).path(field).asLong()).sum();
  }
}

package dev.patchbay.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What the suite recorded for one scenario. Only client scenarios have a driver's output. */
record Outcome(String scenario, List<Check> checks, String driverOutput) {
  enum Status {
    SUCCESS,
    INFO,
    SKIPPED,
    WARNING,
    FAILURE
  }

  record Check(String id, Status status, String message) {
    static Check of(JsonNode check) {
      return new Check(
          check.path("id").asText(),
          Status.valueOf(check.path("status").asText()),
          check.path("errorMessage").asText() + " " + check.path("details"));
    }
  }

  /** Reads a folder such as {@code server-ping-2026-07-28T12-00-00-000Z}. */
  static Outcome read(Path folder) throws IOException {
    String name = folder.getFileName().toString();
    String scenario = name.replaceFirst("^(?:server-)?(.+)-\\d{4}-\\d\\d-\\d\\dT.+$", "$1");
    JsonNode checks = Json.parse(Files.readString(folder.resolve("checks.json")));
    Path stdout = folder.resolve("stdout.txt");
    return new Outcome(
        scenario,
        checks.valueStream().map(Check::of).toList(),
        Files.exists(stdout) ? Files.readString(stdout) : "");
  }

  /** Stricter than the suite's own score, which counts only failures. */
  List<Check> shortfalls() {
    return checks.stream()
        .filter(check -> check.status() != Status.SUCCESS && check.status() != Status.INFO)
        .toList();
  }

  boolean passed() {
    return shortfalls().isEmpty()
        && checks.stream().anyMatch(check -> check.status() == Status.SUCCESS);
  }
}

package dev.patchbay.config;

import static dev.patchbay.config.ServerConfig.Source.STORE;
import static dev.patchbay.config.ServerConfig.Startup.LAZY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An entry that is kept outside a config file is trusted as far as whoever wrote it. */
class ServerEntryTest {
  private static final String ENTRY =
      """
      {"command": "~/x y", "args": ["${file:keys}"], "envFile": "keys",
       "env": {"B": "$KEY"}, "passEnv": ["KEY"]}
      """;

  @TempDir Path folder;

  @BeforeEach
  void writeKeys() {
    Sandbox.write(folder.resolve("keys"), "A=1");
  }

  @Test
  void theOperatorsEntryIsReadAsInAFile() {
    Map<String, String> environment = Map.of("KEY", "k", "HOME", "/me");

    ServerConfig server = ServerEntry.parse(ENTRY, "s", STORE, LAZY, "here", folder, environment);

    Map<String, String> env = Map.of("A", "1", "B", "k", "KEY", "k");
    assertThat(server.target())
        .isEqualTo(new Target.Command("/me/x", List.of("y", "A=1"), env, null));
    assertThat(server.startup()).isEqualTo(LAZY);
  }

  @Test
  void anyoneElsesGetsNoVariableAndNoFile() {
    ServerConfig server = ServerEntry.parseVerbatim(ENTRY, "s", STORE, LAZY, "here", folder);

    assertThat(server.target())
        .isEqualTo(new Target.Command("~/x y", List.of("${file:keys}"), Map.of("B", "$KEY"), null));
  }
}

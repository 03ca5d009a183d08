package dev.patchbay.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where the clients' files are on the systems on which the other tests do not run. */
class PlacesTest {
  @ParameterizedTest
  @CsvSource({
    "Mac OS X,   claude-desktop, /u/Library/Application Support/Claude/claude_desktop_config.json",
    "Mac OS X,   zed,            /u/.config/zed/settings.json",
    "Windows 11, vscode,         /roaming/Code/User/mcp.json",
    "Windows 11, goose,          /roaming/Block/goose/config/config.yaml",
  })
  void eachSystemHasItsOwnFolders(String system, String client, Path file) {
    Places places = new Places(Map.of("HOME", "/u", "APPDATA", "/roaming"), system);

    assertThat(ClientApp.named(client).file(places)).isEqualTo(file);
  }
}

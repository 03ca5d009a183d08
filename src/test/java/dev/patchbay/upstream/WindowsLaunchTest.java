package dev.patchbay.upstream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.patchbay.config.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command lines that Windows is given, worked out on any system. */
class WindowsLaunchTest {
  private Path folder;

  @BeforeEach
  void install(@TempDir Path drive) throws IOException {
    folder = Files.createDirectories(drive.resolve("Program Files/t"));
    for (String name : List.of("mock", "mock.cmd", "tool.exe")) {
      assertThat(Files.createFile(folder.resolve(name)).toFile().setExecutable(true)).isTrue();
    }
  }

  private List<String> commandLine(String program, String... args) {
    Map<String, String> windows =
        Map.of("Path", "missing;" + folder, "PATHEXT", ".exe;.cmd", "ComSpec", "C:\\cmd.exe");
    return new Launch(new Target.Command(program, List.of(args), Map.of(), null), windows, true)
        .prepare()
        .command();
  }

  @Test
  void batchFileIsFoundThroughPathextAndItsArgumentsAreEscapedForBothReadings() {
    String script = folder.resolve("mock.cmd").toString().replace(" ", "^ ");

    assertThat(commandLine("mock", "a b", "x&y", "%PATH%"))
        .containsExactly(
            "C:\\cmd.exe",
            "/d",
            "/s",
            "/c",
            "\"" + script + " ^^^\"a^^^ b^^^\" ^^^\"x^^^&y^^^\" ^^^\"^^^%PATH^^^%^^^\"\"");
  }

  @Test
  void quotesAndTrailingBackslashesCannotEndAnArgument() {
    assertThat(commandLine("mock", "a\"b", "dir\\").get(4))
        .endsWith(" ^^^\"a\\^^^\"b^^^\" ^^^\"dir\\\\^^^\"\"");
  }

  @Test
  void programIsStartedWithoutAShell() {
    assertThat(commandLine("tool", "a b", "x&y"))
        .containsExactly(folder.resolve("tool.exe").toString(), "a b", "x&y");
  }

  @Test
  void lineBreakThatWouldEndTheCommandIsRefused() {
    assertThatThrownBy(() -> commandLine("mock", "a\ncalc")).hasMessageContaining("line break");
  }
}

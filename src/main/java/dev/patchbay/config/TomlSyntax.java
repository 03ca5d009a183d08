package dev.patchbay.config;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.dataformat.toml.TomlFactory;
import java.io.IOException;

/** TOML, as Codex writes it. */
final class TomlSyntax implements Syntax {
  @Override
  public JsonParser open(String file, byte[] bytes) throws IOException {
    return new TomlFactory().createParser(TextFile.decode(file, bytes));
  }

  @Override
  public String explain(String file, JsonProcessingException mistake) {
    return Syntax.place(file, mistake.getLocation())
        + ": not valid TOML: "
        + mistake.getOriginalMessage()
        + ". Put text in quotes (single ones if it has backslashes), and give each key once.";
  }
}

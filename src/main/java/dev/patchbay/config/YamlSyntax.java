package dev.patchbay.config;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.dataformat.yaml.YAMLAnchorReplayingFactory;
import java.io.IOException;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** YAML, with its anchors. */
final class YamlSyntax implements Syntax {
  @Override
  public JsonParser open(String file, byte[] bytes) throws IOException {
    return new YAMLAnchorReplayingFactory().createParser(TextFile.decode(file, bytes));
  }

  @Override
  public String explain(String file, JsonProcessingException mistake) {
    String place = Syntax.place(file, mistake.getLocation());
    String problem = mistake.getOriginalMessage().replaceFirst("(?<=invalid alias) .*", "");
    if (mistake.getCause() instanceof MarkedYAMLException marked) {
      place = file + ":" + (marked.getProblemMark().getLine() + 1);
      problem = marked.getProblem();
    }
    return place
        + ": not valid YAML: "
        + problem
        + ". Indent with spaces, and quote text that starts with a symbol or holds a colon.";
  }
}

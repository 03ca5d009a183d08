package dev.patchbay.console.tools;

import dev.patchbay.console.form.Form;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** An elicitation that waits for the person who made the call. */
public record Question(String id, Identity asked, Fields params, CompletableFuture<Fields> answer) {
  public boolean isVisit() {
    return "url".equals(params.text("mode"));
  }

  public Form form() {
    return Form.ofSchema(params.fields("requestedSchema"));
  }

  /** Where an elicitation would send the person; empty unless that is a web page. */
  public static String hostOf(Fields elicitation) {
    try {
      URI url = new URI(Objects.toString(elicitation.text("url"), ""));
      boolean isWeb = String.valueOf(url.getScheme()).matches("(?i)https?");
      return isWeb ? Objects.toString(url.getHost(), "") : "";
    } catch (URISyntaxException e) {
      return "";
    }
  }
}

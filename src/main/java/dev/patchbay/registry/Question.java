package dev.patchbay.registry;

import dev.patchbay.protocol.Fields;
import java.util.List;

/** A value that an entry leaves to whoever installs it. Its texts are fit to show. */
public record Question(
    String name,
    String description,
    List<String> choices,
    boolean secret,
    boolean required,
    String fallback) {
  static Question of(String name, Fields input, boolean secret, boolean required) {
    return new Question(
        Listing.visible(name),
        Listing.prose(input, "description"),
        input.elements("choices").stream()
            .map(c -> Listing.visible(String.valueOf(c.text())))
            .toList(),
        secret,
        required && Listing.text(input, "default").isEmpty(),
        Listing.prose(input, "default"));
  }

  public String label() {
    return name
        + (description.isEmpty() ? "" : " (" + description + ")")
        + (choices.isEmpty() ? "" : " " + choices);
  }
}

package dev.patchbay.config;

import java.util.Map;

/** How notifications are sent by email, and to whom. */
public record EmailSettings() {
  static final EmailSettings NONE = new EmailSettings();

  static EmailSettings read(Section root, Map<String, String> environment) {
    return NONE;
  }
}

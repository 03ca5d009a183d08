package dev.patchbay.playground;

import dev.patchbay.protocol.RpcException;

/** One model of one provider. */
public record Choice(String provider, String model) {
  public Choice {
    if (!isModelName(model)) {
      throw RpcException.invalidParams("A model's name has 1 to 200 characters, on one line.");
    }
  }

  /** Reads what {@link #toString} gives. Only a model's name can hold a slash. */
  public static Choice parse(String text) {
    String[] parts = (text.contains("/") ? text : text + "/").split("/", 2);
    return new Choice(parts[0], parts[1].strip());
  }

  static boolean isModelName(String name) {
    return name.matches("\\P{Cc}{1,200}");
  }

  @Override
  public String toString() {
    return provider + "/" + model;
  }
}

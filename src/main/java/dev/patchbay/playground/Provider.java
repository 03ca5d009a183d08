package dev.patchbay.playground;

/**
 * A workspace's way to some models, without its key.
 *
 * @param timeoutSeconds how long it may stay silent
 * @param libraryModel the model that answers {@code pluggedin_ask_knowledge_base}, or empty
 */
public record Provider(
    String name,
    ProviderKind kind,
    String url,
    boolean hasKey,
    int timeoutSeconds,
    String libraryModel) {
  public static final int USUAL_TIMEOUT_SECONDS = 300;
}

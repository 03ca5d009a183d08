package dev.patchbay.api;

import dev.patchbay.playground.Provider;
import dev.patchbay.playground.ProviderEntry;
import dev.patchbay.playground.ProviderKind;
import dev.patchbay.playground.Providers;
import dev.patchbay.protocol.Fields;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** The playground's model providers. */
public record ProviderHandlers(Providers providers) implements Handlers {
  @Override
  public Map<String, Handler> byOperation() {
    return Map.of(
        "listProviders",
        call ->
            Answer.ofAll(providers.list(call.workspace()).stream().map(ProviderHandlers::describe)),
        "addProvider",
        Handlers.doing(this::add),
        "removeProvider",
        Handlers.doing(call -> providers.remove(call.caller(), call.text("name"))));
  }

  private static Fields describe(Provider provider) {
    return Fields.of("name", provider.name())
        .with("kind", provider.kind().id())
        .with("url", provider.url())
        .with("hasKey", provider.hasKey())
        .with("timeoutSeconds", provider.timeoutSeconds());
  }

  private void add(ApiCall call) {
    UnaryOperator<String> given = name -> Objects.toString(call.body().text(name), "");
    providers.add(
        call.caller(),
        new ProviderEntry(
            given.apply("name"),
            ProviderKind.named(given.apply("kind")),
            given.apply("url"),
            given.apply("key"),
            call.body().integer("timeoutSeconds", Provider.USUAL_TIMEOUT_SECONDS)));
  }
}

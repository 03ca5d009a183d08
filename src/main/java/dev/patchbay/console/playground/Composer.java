package dev.patchbay.console.playground;

import dev.patchbay.playground.Choice;
import dev.patchbay.playground.Prompt;
import dev.patchbay.playground.Provider;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How the form for the next message starts out. */
public record Composer(
    List<Provider> providers, List<Choice> models, boolean tools, boolean library) {
  /** As the last message had it, but for providers that are gone. */
  static Composer after(@Nullable Prompt last, List<Provider> providers) {
    if (last == null) {
      return new Composer(providers, List.of(), true, false);
    }
    Set<String> names = providers.stream().map(Provider::name).collect(Collectors.toSet());
    return new Composer(
        providers,
        last.models().stream().filter(model -> names.contains(model.provider())).toList(),
        last.tools(),
        last.library());
  }
}

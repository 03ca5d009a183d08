package dev.patchbay.playground;

import dev.patchbay.builtin.Backend;
import dev.patchbay.builtin.BuiltinTool;
import dev.patchbay.builtin.KnowledgeAnswer;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.upstream.LocalCall;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Stands behind {@code pluggedin_ask_knowledge_base}. The passages are the answer wherever no model
 * gives one.
 *
 * @param library what stands behind {@code pluggedin_rag_query}
 */
public record KnowledgeBase(Backend library, Providers providers) implements Backend {
  @Override
  public Set<BuiltinTool> tools() {
    return Set.of(BuiltinTool.ASK_KNOWLEDGE_BASE);
  }

  @Override
  public Fields run(BuiltinTool tool, Fields arguments, String workspace, LocalCall call)
      throws Exception {
    String query = Objects.toString(arguments.text("query"));
    Fields found =
        library.run(
            BuiltinTool.RAG_QUERY, arguments.with("limit", Source.PER_QUESTION), workspace, call);
    List<Source> sources = Source.allOf(found, 1);
    List<Json> results = found.elements("results");
    List<Fields> cited =
        sources.stream()
            .map(source -> describe(source, results.get(source.number() - 1).fields()))
            .toList();
    Fields about = found.without(List.of("results", "total"));
    Choice choice = providers.libraryModel(workspace).orElse(null);
    if (sources.isEmpty()) {
      return KnowledgeAnswer.of(
          query, "Nothing in the library matches the question.", cited, about);
    }
    if (choice == null) {
      return KnowledgeAnswer.of(query, Source.inWords(sources), cited, about);
    }
    try {
      String answer =
          new Completion(providers.open(workspace, choice.provider()), choice.model())
              .answerFrom(sources, query);
      return KnowledgeAnswer.of(query, answer, cited, about.with("model", choice.toString()));
    } catch (ProviderFailure e) {
      return KnowledgeAnswer.of(
          query,
          Source.inWords(sources),
          cited,
          about.with("note", "These are the passages alone. " + e.getMessage()));
    }
  }

  private static Fields describe(Source source, Fields result) {
    Fields facts =
        Fields.EMPTY
            .with("number", source.number())
            .with("name", source.title())
            .with("id", source.document())
            .with("version", result.integer("version", 1))
            .with("relevance", Objects.requireNonNull(result.get("relevanceScore")));
    return source.place().isEmpty() ? facts : facts.with("place", source.place());
  }
}

package dev.patchbay.library;

import dev.patchbay.builtin.Backend;
import dev.patchbay.builtin.BuiltinTool;
import dev.patchbay.protocol.Fields;
import dev.patchbay.search.Progress;
import dev.patchbay.upstream.LocalCall;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** The library behind the six document tools. */
record DocumentTools(Library library, ResourceMirror mirror, DocumentShelf shelf)
    implements Backend {
  private static final int RESULTS = 10;
  private static final int PERCENT_WHEN_STORED = 10;
  private static final Duration EMBEDDING_WAIT = Duration.ofSeconds(10);

  @Override
  public Set<BuiltinTool> tools() {
    return EnumSet.of(
        BuiltinTool.RAG_QUERY,
        BuiltinTool.CREATE_DOCUMENT,
        BuiltinTool.LIST_DOCUMENTS,
        BuiltinTool.SEARCH_DOCUMENTS,
        BuiltinTool.GET_DOCUMENT,
        BuiltinTool.UPDATE_DOCUMENT);
  }

  @Override
  public Fields run(BuiltinTool tool, Fields arguments, String workspace, LocalCall call)
      throws InterruptedException {
    Viewer viewer = mirror.viewer(workspace, call.caller());
    Submission submission = new Submission(viewer, arguments);
    Fields filters = arguments.fields("filters");
    return switch (tool) {
      case CREATE_DOCUMENT -> save(viewer, call, submission.asNew("ai_generated"));
      case UPDATE_DOCUMENT ->
          save(viewer, call, submission.asChangeTo(id(arguments)))
              .with("operation", text(arguments, "operation"));
      case LIST_DOCUMENTS ->
          library.list(
              viewer,
              filters,
              text(arguments, "sort"),
              arguments.integer("limit", RESULTS),
              arguments.integer("offset", 0));
      case GET_DOCUMENT ->
          library.get(
              viewer,
              id(arguments),
              arguments.isTrue("includeContent"),
              arguments.isTrue("includeVersions"));
      case RAG_QUERY, SEARCH_DOCUMENTS -> {
        mirror.awaitFirstPass(workspace);
        yield library.search(
            viewer,
            text(arguments, "query"),
            filters,
            (int) arguments.integer("limit", RESULTS),
            tool == BuiltinTool.RAG_QUERY);
      }
      default -> throw new IllegalArgumentException(tool.toolName());
    };
  }

  private Fields save(Viewer viewer, LocalCall call, Library.Edit<Saved> edit) {
    call.progress(0, 100, "Storing");
    Saved saved = library.change(viewer, edit);
    Document document = saved.document();
    call.progress(PERCENT_WHEN_STORED, 100, "Searchable by its words");
    library.index().embedInBackground();
    Fields reply =
        Fields.EMPTY
            .with("success", true)
            .with("message", inWords(saved))
            .with("documentId", document.id())
            .with("url", Document.URI_PREFIX + document.id())
            .with("duplicate", saved.outcome() == Saved.Outcome.DUPLICATE)
            .withDefaults(document.facts());
    return call.wantsProgress() ? reply.withDefaults(followEmbedding(document, call)) : reply;
  }

  private static String inWords(Saved saved) {
    return switch (saved.outcome()) {
      case ADDED -> "Created the document.";
      case UPDATED -> "Updated the document.";
      case UNCHANGED -> "The document had this content already.";
      case DUPLICATE ->
          "This content is in the library already, in the document below. Its title, tags and visibility ("
              + saved.document().labels().visibility()
              + ") stay as they were.";
    };
  }

  /** The document is stored whatever happens here, so trouble gives a note and not an error. */
  private Fields followEmbedding(Document document, LocalCall call) {
    AtomicLong shown = new AtomicLong(PERCENT_WHEN_STORED);
    Consumer<Progress> show =
        progress -> {
          long percent =
              100
                  - (100 - PERCENT_WHEN_STORED)
                      * (progress.total() - progress.done())
                      / Math.max(1, progress.total());
          if (shown.getAndAccumulate(percent, Math::max) < percent) {
            call.progress(
                percent,
                100,
                "Embedded " + progress.done() + " of " + progress.total() + " passages");
          }
        };
    try {
      return TimeLimit.run(
          "embedding-progress",
          EMBEDDING_WAIT,
          () -> {
            library.index().awaitEmbedded(document.id(), show);
            return Fields.EMPTY;
          });
    } catch (TimeoutException e) {
      return Fields.of(
          "note", "It can be found by its words. Embedding goes on in the background.");
    } catch (ExecutionException e) {
      return Fields.of("note", String.valueOf(Objects.requireNonNull(e.getCause()).getMessage()));
    }
  }

  private static String id(Fields arguments) {
    return text(arguments, "documentId");
  }

  private static String text(Fields arguments, String name) {
    return Objects.requireNonNull(arguments.text(name), name);
  }
}

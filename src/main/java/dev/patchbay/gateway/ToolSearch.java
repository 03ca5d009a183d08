package dev.patchbay.gateway;

import dev.patchbay.catalog.Route;
import dev.patchbay.catalog.Shown;
import dev.patchbay.catalog.View;
import dev.patchbay.config.SearchSettings;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Literal;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.ParamHeaders;
import dev.patchbay.upstream.Scope;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lists two tools in place of hundreds: one finds the others, and one calls them. */
final class ToolSearch {
  private static final String SERVER = "patchbay";
  private static final int USUAL_LIMIT = 5;
  private static final int MAX_LIMIT = 50;

  private final Facilities facilities;
  private final Workspaces workspaces;
  private final ToolRanker ranker;
  private final Map<View, Json> lists = new WeakHashMap<>();
  private SearchSettings settings;

  ToolSearch(Facilities facilities, Workspaces workspaces, ToolRanker ranker) {
    this.facilities = facilities;
    this.workspaces = workspaces;
    this.ranker = ranker;
    this.settings = facilities.config().get().settings().search();
  }

  void reload() {
    SearchSettings before = settings;
    settings = facilities.config().get().settings().search();
    if (before.toolSearch() != settings.toolSearch()
        || !before.keptTools().equals(settings.keptTools())) {
      lists.clear();
      for (String workspace : facilities.config().get().workspaces().keySet()) {
        facilities.listChanges().publish(new Scope(workspace, null), ListKind.TOOLS);
      }
    }
  }

  /** The direct call that the request stands for, if it is a sound use of the call tool. */
  @Nullable Message unwrap(Message request) {
    if (!calls(request, ShortList.CALL)) {
      return null;
    }
    Fields wrapped = request.params().fields("arguments");
    String name = wrapped.text("name");
    Json arguments = given(wrapped, "arguments", Fields.EMPTY);
    return name == null || name.equals(ShortList.CALL) || !arguments.isObject()
        ? null
        : request.withParams(request.params().with("name", name).with("arguments", arguments));
  }

  boolean answers(Message request) {
    return settings.toolSearch()
        && (ListKind.requestedBy(request) == ListKind.TOOLS
            || calls(request, ShortList.FIND)
            || calls(request, ShortList.CALL));
  }

  private boolean calls(Message request, String tool) {
    return settings.toolSearch()
        && request.is(Method.CALL_TOOL)
        && tool.equals(request.params().text("name"));
  }

  Future<Message> answer(Message request, Caller caller, Consumer<Route> onRoute) {
    Workspace workspace = workspaces.of(caller.identity());
    if (!request.is(Method.CALL_TOOL)) {
      return workspace.list(request, caller.identity(), (view, kind) -> listOf(view));
    }
    String tool = Objects.requireNonNull(request.params().text("name"));
    onRoute.accept(new Route(SERVER, tool, tool, ParamHeaders.NONE));
    return tool.equals(ShortList.FIND)
        ? find(workspace, request.params().fields("arguments"), caller)
        : refusal(
            "Give \"name\", the name of a tool that "
                + ShortList.FIND
                + " found, and \"arguments\", an object that fits its inputSchema.");
  }

  private Json listOf(View view) {
    return lists.computeIfAbsent(view, key -> ShortList.of(view, settings.keptTools()));
  }

  private Future<Message> find(Workspace workspace, Fields arguments, Caller caller) {
    String query = arguments.text("query");
    long limit = given(arguments, "limit", Json.of(USUAL_LIMIT)).integer(0);
    if (query == null || query.isBlank()) {
      return refusal("Give \"query\", a few words that say what the tool should do.");
    }
    if (limit < 1 || limit > MAX_LIMIT) {
      return refusal("\"limit\" must be a whole number from 1 to " + MAX_LIMIT + ".");
    }
    return workspace
        .roster
        .current(ListKind.TOOLS)
        .map(catalog -> ShortList.findable(catalog.seenBy(caller.identity())))
        .compose(
            tools ->
                facilities
                    .vertx()
                    .executeBlocking(
                        () -> resultOf(ranker.rank(query, tools, (int) limit)), false));
  }

  /** Models often send null for what they mean to leave out. */
  private static Json given(Fields arguments, String name, Json otherwise) {
    Json value = arguments.get(name);
    return value == null || value.equals(Literal.NULL) ? otherwise : value;
  }

  /** Some clients show a model only the text, so it has the definitions too. */
  private static Message resultOf(ToolRanker.Ranking ranking) {
    Fields found =
        Fields.of("tools", Json.array(ranking.tools().stream().map(Shown::definition).toList()));
    String notice = ranking.notice();
    if (ranking.tools().isEmpty()) {
      notice = ("No tool matches. Try other words. " + Objects.toString(notice, "")).strip();
    }
    found = notice == null ? found : found.with("notice", notice);
    return Message.result(text(found.toString()).with("structuredContent", found));
  }

  private static Future<Message> refusal(String problem) {
    return Future.succeededFuture(Message.result(text(problem).with("isError", true)));
  }

  private static Fields text(String text) {
    return Fields.of("content", Json.array(List.of(Fields.of("type", "text").with("text", text))))
        .with("resultType", "complete");
  }
}

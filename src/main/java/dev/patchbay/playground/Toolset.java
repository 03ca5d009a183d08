package dev.patchbay.playground;

import dev.patchbay.builtin.BuiltinTool;
import dev.patchbay.catalog.Shown;
import dev.patchbay.gateway.Survey;
import dev.patchbay.gateway.ToolRanker;
import dev.patchbay.io.Resources;
import dev.patchbay.io.Texts;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tools that one model may use for one user. Of very many, it is offered a few, and a search.
 */
final class Toolset {
  /** OpenAI's limit, which is the lowest. */
  private static final int MOST_OFFERED = 128;

  private static final int BEST_FOR_PROMPT = 32;
  private static final int MOST_CALLS_IN_A_STEP = 32;
  private static final int FOUND_AT_ONCE = 8;
  private static final int LONGEST_INSTRUCTIONS = 16_000;
  private static final OfferedTool SEARCH =
      new OfferedTool(
          new Shown(
              "",
              "load_more_tools",
              Json.parse(Resources.text(Toolset.class, "load-more-tools.json")).fields()));

  private final Map<String, OfferedTool> byAlias = new LinkedHashMap<>();
  private final List<String> unsuited = new ArrayList<>();
  private final Survey survey;
  private final Prompt prompt;
  private final ToolRanker ranker;
  private @Nullable List<String> bestForPrompt;

  Toolset(Survey survey, Prompt prompt, ProviderKind kind, ToolRanker ranker) {
    this.survey = survey;
    this.prompt = prompt;
    this.ranker = ranker;
    for (Shown shown : survey.items(ListKind.TOOLS)) {
      OfferedTool tool = new OfferedTool(shown);
      if (tool.isForModels() && (prompt.library() || !BuiltinTool.usesLibrary(shown))) {
        if (!tool.suits(kind) || byAlias.putIfAbsent(tool.alias(), tool) != null) {
          unsuited.add(tool.name());
        }
      }
    }
  }

  /** The names of the tools that the provider would refuse. */
  List<String> unsuited() {
    return unsuited;
  }

  /** What the servers say of their tools. */
  String instructions() {
    Set<String> servers =
        byAlias.values().stream().map(tool -> tool.shown().server()).collect(Collectors.toSet());
    return Texts.shorten(
        survey.servers().stream()
            .filter(
                server ->
                    servers.contains(server.config().name()) && !server.instructions().isBlank())
            .map(
                server ->
                    "About the tools of " + server.config().name() + ":\n" + server.instructions())
            .collect(Collectors.joining("\n\n")),
        LONGEST_INSTRUCTIONS);
  }

  /** For the answer's next step. What it has lately called or found comes first. */
  List<OfferedTool> offered(Answer answer) throws InterruptedException {
    if (!needsSearch()) {
      return List.copyOf(byAlias.values());
    }
    if (bestForPrompt == null) {
      bestForPrompt = rank(prompt.text(), BEST_FOR_PROMPT);
    }
    List<String> used = new ArrayList<>();
    answer
        .calls()
        .forEach(
            call ->
                used.addAll(
                    0,
                    isSearch(call)
                        ? call.result().lines().toList()
                        : List.of(OfferedTool.aliasOf(call.tool()))));
    return Stream.concat(
            Stream.of(SEARCH),
            Stream.concat(used.stream(), bestForPrompt.stream())
                .distinct()
                .flatMap(alias -> Stream.ofNullable(byAlias.get(alias))))
        .limit(MOST_OFFERED)
        .toList();
  }

  private boolean needsSearch() {
    return byAlias.size() > MOST_OFFERED;
  }

  private boolean isSearch(ToolCall call) {
    return needsSearch() && call.tool().equals(SEARCH.name());
  }

  /** Decides what becomes of the calls that the model has asked for. A search is answered here. */
  Step admit(Step step) throws InterruptedException {
    List<ToolCall> calls = new ArrayList<>();
    for (ToolCall call : step.calls()) {
      calls.add(
          calls.size() < MOST_CALLS_IN_A_STEP
              ? admit(call)
              : call.ended(
                  ToolCall.State.NOT_RUN,
                  "The call was not run, as a step may have " + MOST_CALLS_IN_A_STEP + " calls."));
    }
    return step.withCalls(calls);
  }

  private ToolCall admit(ToolCall call) throws InterruptedException {
    Fields arguments = call.parsedArguments().orElse(null);
    OfferedTool tool = byAlias.get(call.tool());
    if (arguments == null) {
      return call.ended(
          ToolCall.State.FAILED, "The arguments are not a JSON object. Call the tool again.");
    }
    if (isSearch(call)) {
      List<String> found = rank(Objects.toString(arguments.text("query"), ""), FOUND_AT_ONCE);
      return call.ended(
          ToolCall.State.DONE,
          found.isEmpty()
              ? "No tool matches. Try other words."
              : "These tools can now be called:\n" + String.join("\n", found));
    }
    if (tool == null) {
      return call.ended(ToolCall.State.FAILED, "There is no such tool.");
    }
    return call.of(tool.name())
        .in(tool.isReadOnly() ? ToolCall.State.READ_ONLY : ToolCall.State.WAITING);
  }

  private List<String> rank(String query, int limit) throws InterruptedException {
    return ranker
        .rank(query, byAlias.values().stream().map(OfferedTool::shown).toList(), limit)
        .tools()
        .stream()
        .map(tool -> OfferedTool.aliasOf(tool.name()))
        .toList();
  }
}

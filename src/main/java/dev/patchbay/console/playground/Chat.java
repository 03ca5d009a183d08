package dev.patchbay.console.playground;

import dev.patchbay.console.Formats;
import dev.patchbay.console.Prose;
import dev.patchbay.playground.Answer;
import dev.patchbay.playground.Conversation;
import dev.patchbay.playground.Source;
import gg.jte.Content;
import gg.jte.html.escape.Escape;
import gg.jte.output.StringOutput;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A conversation as its pages show it. */
public final class Chat {
  /** In sanitised HTML: what is passed over, or the numbers of a citation. */
  private static final Pattern CITATION =
      Pattern.compile("(?s)<(pre|code|a)\\b.*?</\\1>|<[^>]*>|\\[(\\d{1,4}(?:, ?\\d{1,4}){0,20})]");

  public final Conversation conversation;
  private final List<Source> sources;

  Chat(Conversation conversation) {
    this.conversation = conversation;
    this.sources = conversation.sources();
  }

  public static String pathOf(String conversationId) {
    return "/playground/chats/" + conversationId;
  }

  public static String pathOf(Source source) {
    return "/library/document?id=" + Formats.inUrl(source.document());
  }

  public String path() {
    return pathOf(conversation.id());
  }

  /** The address of something that is done to one answer. */
  public String action(String verb, Answer answer) {
    return path() + "/" + verb + "?answer=" + answer.id();
  }

  /** A model's Markdown, sanitised, with each citation of a known document as a link to it. */
  public Content prose(String markdown) {
    StringOutput safe = new StringOutput();
    Prose.markdown(markdown).writeTo(safe);
    String linked =
        CITATION
            .matcher(safe.toString())
            .replaceAll(found -> Matcher.quoteReplacement(linksFor(found)));
    return output -> output.writeContent(linked);
  }

  private String linksFor(MatchResult found) {
    if (found.group(2) == null) {
      return found.group();
    }
    StringOutput links = new StringOutput();
    for (String cited : found.group(2).split(", ?", -1)) {
      int number = Integer.parseInt(cited);
      if (number < 1 || number > sources.size() || sources.get(number - 1).document().isEmpty()) {
        return found.group();
      }
      Source source = sources.get(number - 1);
      links.writeContent("<a class=\"citation\" href=\"" + pathOf(source) + "\" title=\"");
      Escape.htmlAttribute(source.label(), links);
      links.writeContent("\">" + number + "</a>");
    }
    return links.toString();
  }
}

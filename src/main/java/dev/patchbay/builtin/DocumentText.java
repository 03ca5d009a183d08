package dev.patchbay.builtin;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.util.List;

/** The words for replies about documents. */
public final class DocumentText {
  private DocumentText() {}

  public static String answer(Fields reply) {
    return Lines.paragraphs(
        Lines.plain(reply.get("answer")),
        reply.has("results") ? matches(reply) : Lines.plain(reply.get("note")));
  }

  static String created(Fields reply) {
    return Lines.paragraphs(
        Lines.plain(reply.get("message")),
        Lines.labelled(reply, "ID:documentId", "Title:title", "URL:url"),
        Lines.plain(reply.get("note")));
  }

  static String updated(Fields reply) {
    return Lines.paragraphs(
        Lines.plain(reply.get("message")),
        Lines.labelled(reply, "ID:documentId", "Operation:operation", "Version:version"),
        Lines.plain(reply.get("note")));
  }

  static String list(Fields reply) {
    List<Json> documents = reply.elements("documents");
    return Lines.paragraphs(
        found(reply, documents), Lines.numbered(documents, DocumentText::summary));
  }

  static String matches(Fields reply) {
    List<Json> results = reply.elements("results");
    return Lines.paragraphs(
        Lines.plain(reply.get("note")),
        found(reply, results),
        Lines.numbered(
            results,
            result ->
                summary(result)
                    + relevance(result)
                    + "\n"
                    + Lines.labelled(
                        result,
                        "Page:page",
                        "Heading:heading",
                        result.has("passage") ? "Passage:passage" : "Snippet:snippet")));
  }

  public static String whole(Fields document) {
    String versions = Lines.numbered(document.elements("versions"), DocumentText::version);
    return Lines.paragraphs(
        summary(document)
            + "\n"
            + Lines.labelled(
                document,
                "Version:version",
                "Visibility:visibility",
                "Type:mimeType",
                "Bytes:fileSize",
                "Updated:updatedAt",
                "Parent:parentDocumentId",
                "Children:childDocumentIds",
                "AI metadata:aiMetadata",
                "Content encoding:contentEncoding"),
        Lines.plain(document.get("content")),
        versions.isEmpty() ? "" : "History:\n" + versions);
  }

  private static String version(Fields version) {
    Fields diff = version.fields("contentDiff");
    return Lines.labelled(
        withAuthor(version).withDefaults(diff),
        "Version:versionNumber",
        "Created:createdAt",
        version.has("attribution") ? "By:author" : "By:createdByModel",
        "Change:changeSummary",
        "Lines added:additions",
        "Lines removed:deletions",
        "Diff:diff");
  }

  private static Fields withAuthor(Fields facts) {
    Fields by = facts.fields("attribution");
    String user = Lines.plain(by.get("user"));
    return facts.with(
        "author",
        by.has("model") ? by.text("model") + " (" + by.text("provider") + "), for " + user : user);
  }

  private static String found(Fields reply, List<Json> shown) {
    long total = reply.integer("total", shown.size());
    return "Found "
        + Lines.count(total, "document")
        + (total > shown.size() ? ", of which " + shown.size() + " follow." : ".");
  }

  private static String summary(Fields document) {
    return Lines.plain(document.get("title"))
        + "\n"
        + Lines.labelled(
            withAuthor(document),
            "ID:id",
            "Source:source",
            "Server:server",
            document.has("server") ? "URI:uri" : "File:fileName",
            "By:author",
            "Created:createdAt",
            "Tags:tags",
            "Description:description");
  }

  private static String relevance(Fields result) {
    Json score = result.get("relevanceScore");
    return score == null || !score.isNumber()
        ? ""
        : "\nRelevance: " + Math.round(100 * Double.parseDouble(score.toString())) + "%";
  }
}

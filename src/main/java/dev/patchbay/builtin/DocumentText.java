package dev.patchbay.builtin;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.util.List;

/** The words for replies about documents. */
final class DocumentText {
  private DocumentText() {}

  static String answer(Fields reply) {
    return Lines.paragraphs(
        Lines.plain(reply.get("answer")),
        Lines.plain(reply.get("note")),
        reply.has("results") ? matches(reply) : "");
  }

  static String created(Fields reply) {
    return Lines.paragraphs(
        Lines.plain(reply.get("message")),
        Lines.labelled(reply, "ID:documentId", "Title:title", "URL:url"));
  }

  static String updated(Fields reply) {
    return Lines.paragraphs(
        Lines.plain(reply.get("message")),
        Lines.labelled(reply, "ID:documentId", "Operation:operation", "Version:version"));
  }

  static String list(Fields reply) {
    List<Json> documents = reply.elements("documents");
    return Lines.paragraphs(
        found(reply, documents), Lines.numbered(documents, DocumentText::summary));
  }

  static String matches(Fields reply) {
    List<Json> results = reply.elements("results");
    return Lines.paragraphs(
        found(reply, results),
        Lines.numbered(
            results,
            result ->
                summary(result)
                    + relevance(result)
                    + "\n"
                    + Lines.labelled(result, "Snippet:snippet")));
  }

  static String whole(Fields document) {
    String versions =
        Lines.numbered(
            document.elements("versions"),
            version ->
                Lines.labelled(
                    version,
                    "Version:versionNumber",
                    "Created:createdAt",
                    "By:createdByModel",
                    "Change:changeSummary"));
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
                "AI metadata:aiMetadata",
                "Content encoding:contentEncoding"),
        Lines.plain(document.get("content")),
        versions.isEmpty() ? "" : "History:\n" + versions);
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
            document,
            "ID:id",
            "Source:source",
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

package dev.patchbay.registry;

import dev.patchbay.io.Texts;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One version of a server, as a registry lists it. All its text is a stranger's. */
public record Listing(Fields server, Fields official) {
  private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");
  private static final int LONGEST_TEXT = 500;

  static Listing of(Json reply) {
    return new Listing(
        reply.fields().fields("server"),
        reply.fields().fields("_meta").fields("io.modelcontextprotocol.registry/official"));
  }

  public String name() {
    return prose(server, "name");
  }

  public String version() {
    return prose(server, "version");
  }

  public String description() {
    return prose(server, "description");
  }

  /** Active, deprecated or deleted. */
  public String status() {
    return official.text("status") == null ? "active" : prose(official, "status");
  }

  boolean isDeleted() {
    return status().equals("deleted");
  }

  String statusSentence() {
    return "%s %s is %s. %s"
        .formatted(name(), version(), status(), prose(official, "statusMessage"))
        .strip();
  }

  /** Packages come first, each in the registry's order. */
  List<Offer> offers() {
    return Stream.<Offer>concat(
            server.elements("packages").stream().map(each -> new PackageOffer(each.fields())),
            server.elements("remotes").stream().map(each -> new RemoteOffer(each.fields())))
        .toList();
  }

  /** The forms in which it comes, such as npm and remote. */
  public List<String> kinds() {
    return offers().stream().map(Offer::kind).distinct().toList();
  }

  /** "files" for com.example/files, but "example" for com.example/mcp. */
  public String shortName() {
    String name = name().replaceFirst("(?i)/(mcp|server|mcp-server)$", "");
    return name.substring(name.lastIndexOf(name.contains("/") ? '/' : '.') + 1);
  }

  static String text(Fields object, String key) {
    return Objects.requireNonNullElse(object.text(key), "");
  }

  /** The text in one line that is fit to show. */
  static String prose(Fields object, String key) {
    return visible(Texts.shorten(text(object, key).replaceAll("\\s+", " ").strip(), LONGEST_TEXT));
  }

  /** Spells out the characters that could drive a terminal, or hide or reorder what it shows. */
  static String visible(String text) {
    return INVISIBLE
        .matcher(text)
        .replaceAll(found -> "<U+%04X>".formatted(found.group().codePointAt(0)));
  }
}

package dev.patchbay.registry;

import dev.patchbay.net.WebRequest;
import dev.patchbay.protocol.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A server behind a URL. */
record RemoteOffer(Fields remote) implements Offer {
  private static final Map<String, String> TYPES = Map.of("streamable-http", "http", "sse", "sse");

  @Override
  public String kind() {
    return "remote";
  }

  @Override
  public Optional<String> obstacle() {
    return TYPES.containsKey(Listing.text(remote, "type"))
        ? Optional.empty()
        : Optional.of("its transport is neither streamable-http nor sse");
  }

  @Override
  public Draft draft(Inputs inputs) {
    Word url =
        inputs
            .fill(Listing.text(remote, "url"), remote.with("isRequired", true), RemoteOffer::escape)
            .get(0);
    Map<String, Word> headers = inputs.named(remote.elements("headers"));
    List<String> lines = new ArrayList<>(List.of("URL: " + url));
    headers.forEach((name, value) -> lines.add("Header: " + name + ": " + value));
    return new Draft(
        Fields.of("url", url.text())
            .with("type", Objects.requireNonNull(TYPES.get(Listing.text(remote, "type"))))
            .with("headers", Word.texts(headers)),
        lines);
  }

  /** A value stays in its part of the URL. It may be a host with its port. */
  private static String escape(String value) {
    return WebRequest.escape(value).replace("%3A", ":");
  }
}

package dev.patchbay.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.AttributesImpl;

class ParsersTest {
  /** Like a real parser in a loop of a file's making, it never asks whether it is interrupted. */
  private record Endless(CompletableFuture<Void> ended) implements Extractor {
    @Override
    public String decode(byte[] bytes) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void parse(Format format, byte[] bytes, ContentHandler xhtml) throws SAXException {
      try {
        while (true) {
          xhtml.startElement("", "span", "span", new AttributesImpl());
        }
      } finally {
        ended.complete(null);
      }
    }
  }

  @Test
  void aParserThatNeverEndsIsRefusedAndStopped() {
    Endless parser = new Endless(new CompletableFuture<>());

    assertThatThrownBy(
            () -> Parsers.sections(parser, Duration.ofSeconds(1), Format.PDF, new byte[1]))
        .isInstanceOf(Refusal.class)
        .hasMessage("Reading it took over 1 s. Split it.");
    assertThat(parser.ended).succeedsWithin(Duration.ofSeconds(30));
  }
}

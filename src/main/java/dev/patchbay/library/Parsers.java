package dev.patchbay.library;

import dev.patchbay.search.Section;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/** Runs the {@link Extractor} within limits, and says why a file could not be read. */
final class Parsers {
  private static final Duration TIME_LIMIT = Duration.ofMinutes(2);

  private Parsers() {}

  static String decode(byte[] bytes) {
    try {
      return ExtractorLoader.EXTRACTOR.decode(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<Section> sections(Format format, byte[] bytes) {
    return sections(ExtractorLoader.EXTRACTOR, TIME_LIMIT, format, bytes);
  }

  static List<Section> sections(Extractor extractor, Duration limit, Format format, byte[] bytes) {
    try {
      return TimeLimit.run(
          "parser",
          limit,
          () -> {
            Outline outline = new Outline(format == Format.PDF);
            Thread.currentThread().setContextClassLoader(extractor.getClass().getClassLoader());
            extractor.parse(format, bytes, outline);
            return outline.sections();
          });
    } catch (TimeoutException e) {
      throw new Refusal("Reading it took over " + limit.toSeconds() + " s. Split it.");
    } catch (ExecutionException e) {
      throw explain(format, e);
    }
  }

  private static Refusal explain(Format format, Throwable failure) {
    if (failure instanceof Refusal refusal) {
      return refusal;
    }
    if (failure instanceof OutOfMemoryError) {
      return new Refusal("It is too large to read in the memory that there is. Split it.");
    }
    return failure.getCause() == null
        ? Refusal.corrupt(format, failure)
        : explain(format, failure.getCause());
  }
}

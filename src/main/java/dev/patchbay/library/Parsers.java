package dev.patchbay.library;

import dev.patchbay.search.Section;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.apache.poi.openxml4j.util.ZipSecureFile;
import org.apache.poi.poifs.filesystem.FileMagic;
import org.apache.tika.exception.EncryptedDocumentException;
import org.apache.tika.exception.TikaException;
import org.apache.tika.extractor.EmbeddedDocumentExtractor;
import org.apache.tika.extractor.ParsingEmbeddedDocumentExtractor;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.Parser;
import org.apache.tika.parser.html.JSoupParser;
import org.apache.tika.parser.microsoft.OfficeParser;
import org.apache.tika.parser.microsoft.ooxml.OOXMLParser;
import org.apache.tika.parser.pdf.PDFParser;
import org.apache.tika.parser.pdf.PDFParserConfig;
import org.apache.tika.parser.xml.TextAndAttributeXMLParser;
import org.xml.sax.SAXException;

/** Tika's parsers, held to the file's own text: no OCR, no attachments, and nothing fetched. */
final class Parsers {
  private static final Duration TIME_LIMIT = Duration.ofSeconds(120);
  private static final long MAX_UNPACKED_BYTES = 64L * 1024 * 1024;

  private interface Parse {
    void into(Outline outline, ParseContext context) throws Exception;
  }

  private Parsers() {}

  static List<Section> markup(Format format, String text) {
    return run(
        format,
        (outline, context) -> {
          if (format == Format.HTML) {
            new JSoupParser().parseString(text, outline, new Metadata(), context);
          } else {
            // The declaration names the encoding that the text was in.
            byte[] xml =
                text.replaceFirst("^\\s*<\\?xml\\s[^>]*>", "").getBytes(StandardCharsets.UTF_8);
            parse(new TextAndAttributeXMLParser(), xml, outline, context);
          }
        });
  }

  static List<Section> binary(Format format, byte[] bytes) {
    return run(
        format,
        (outline, context) ->
            parse(format == Format.PDF ? pdf() : word(bytes), bytes, outline, context));
  }

  private static Parser pdf() {
    BundledFont.install();
    PDFParser parser = new PDFParser();
    PDFParserConfig config = parser.getPDFParserConfig();
    config.setOcrStrategy(PDFParserConfig.OCR_STRATEGY.NO_OCR);
    config.setExtractBookmarksText(false);
    config.setCatchIntermediateIOExceptions(false);
    return parser;
  }

  /** An encrypted .docx has the container of a .doc. */
  private static Parser word(byte[] bytes) {
    Parser parser =
        FileMagic.valueOf(bytes) == FileMagic.OLE2 ? new OfficeParser() : new OOXMLParser();
    ZipSecureFile.setMaxEntrySize(MAX_UNPACKED_BYTES);
    return parser;
  }

  private static void parse(Parser parser, byte[] bytes, Outline outline, ParseContext context)
      throws IOException, SAXException, TikaException {
    try (TikaInputStream in = TikaInputStream.get(bytes)) {
      parser.parse(in, outline, new Metadata(), context);
    }
  }

  private static List<Section> run(Format format, Parse parse) {
    ParseContext context = new ParseContext();
    context.set(
        EmbeddedDocumentExtractor.class,
        new ParsingEmbeddedDocumentExtractor(context) {
          @Override
          public boolean shouldParseEmbedded(Metadata metadata) {
            return false;
          }
        });
    Outline outline = new Outline(format == Format.PDF);
    try {
      return TimeLimit.run(
          "parser",
          TIME_LIMIT,
          () -> {
            parse.into(outline, context);
            return outline.sections();
          });
    } catch (TimeoutException e) {
      throw new Refusal("Reading it took over " + TIME_LIMIT.toSeconds() + " s. Split it.");
    } catch (ExecutionException e) {
      throw explain(format, e);
    }
  }

  private static Refusal explain(Format format, Throwable failure) {
    Throwable root = failure;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      root = cause;
      String message = String.valueOf(cause.getMessage());
      if (cause instanceof Refusal refusal) {
        return refusal;
      }
      // Bouncy Castle is missed only by a PDF that is encrypted for a certificate.
      if (cause instanceof EncryptedDocumentException || message.contains("bouncycastle")) {
        return new Refusal("It is encrypted. Save a copy without the password, and add that.");
      }
      if (cause instanceof OutOfMemoryError || message.contains("Zip bomb")) {
        return new Refusal("It is too large once it is unpacked. Split it.");
      }
    }
    return Refusal.corrupt(format, root);
  }
}

package dev.patchbay.library.tika;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.patchbay.library.Extractor;
import dev.patchbay.library.Format;
import dev.patchbay.library.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Collections;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;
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
import org.apache.tika.parser.txt.UniversalEncodingDetector;
import org.apache.tika.parser.xml.TextAndAttributeXMLParser;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;

/** Tika's parsers, held to the file's own text: no OCR, no attachments, and nothing fetched. */
public final class TikaExtractor implements Extractor {
  private static final long MAX_GROWTH_BYTES = 64L * 1024 * 1024;

  @Override
  public String decode(byte[] bytes) throws IOException {
    UniversalEncodingDetector detector = new UniversalEncodingDetector();
    // The first character beyond ASCII may be the last of the file.
    detector.setMarkLimit(bytes.length);
    Metadata westernText = new Metadata();
    westernText.set(Metadata.CONTENT_TYPE, "text/plain; charset=windows-1252");
    // It takes the control characters of a coloured log as proof that a file is not UTF-8.
    byte[] sample =
        new String(bytes, ISO_8859_1).replaceAll("[\\x0e\\x0f\\e]", " ").getBytes(ISO_8859_1);
    Charset charset = detector.detect(new ByteArrayInputStream(sample), westernText);
    if (charset == null) {
      throw new Refusal("It is not text in a known encoding. Save it as UTF-8.");
    }
    return new String(bytes, charset).replaceFirst("^\uFEFF", "");
  }

  @Override
  public void parse(Format format, byte[] bytes, ContentHandler xhtml)
      throws IOException, SAXException, TikaException {
    Parser parser =
        switch (format) {
          case HTML -> new JSoupParser((in, metadata) -> UTF_8);
          case XML -> new TextAndAttributeXMLParser();
          case PDF -> pdf();
          default -> word(bytes);
        };
    try (TikaInputStream in =
        TikaInputStream.get(format == Format.XML ? withoutDeclaration(bytes) : bytes)) {
      parser.parse(in, xhtml, new Metadata(), withoutAttachments());
    } catch (EncryptedDocumentException e) {
      throw encrypted();
    } catch (NoClassDefFoundError e) {
      // Bouncy Castle is missed only by a PDF that is encrypted for a certificate.
      if (String.valueOf(e.getMessage()).contains("bouncycastle")) {
        throw encrypted();
      }
      throw e;
    }
  }

  private static Refusal encrypted() {
    return new Refusal("It is encrypted. Save a copy without the protection, and add that.");
  }

  private static byte[] withoutDeclaration(byte[] xml) {
    return new String(xml, UTF_8).replaceFirst("^\\s*<\\?xml\\s[^>]*>", "").getBytes(UTF_8);
  }

  private static ParseContext withoutAttachments() {
    ParseContext context = new ParseContext();
    context.set(
        EmbeddedDocumentExtractor.class,
        new ParsingEmbeddedDocumentExtractor(context) {
          @Override
          public boolean shouldParseEmbedded(Metadata metadata) {
            return false;
          }
        });
    return context;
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
  private static Parser word(byte[] bytes) throws IOException {
    FileMagic container = FileMagic.valueOf(bytes);
    if (container == FileMagic.OOXML) {
      checkUnpackedSize(bytes);
    }
    return container == FileMagic.OLE2 ? new OfficeParser() : new OOXMLParser();
  }

  /** By unpacking, since the sizes that a file states may be false. */
  private static void checkUnpackedSize(byte[] bytes) throws IOException {
    long room = MAX_GROWTH_BYTES + bytes.length;
    try (ZipFile zip = ZipFile.builder().setByteArray(bytes).get()) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        try (InputStream part = zip.getInputStream(entry)) {
          room -= IOUtils.skip(part, room + 1);
        }
        if (room < 0) {
          throw new Refusal(
              "It is too large: it grows by over 64 MiB when it is unpacked. Split it.");
        }
      }
    }
  }
}

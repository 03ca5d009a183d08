package dev.patchbay.library;

import java.io.IOException;
import org.xml.sax.ContentHandler;

/** Gets the text out of files. */
public interface Extractor {
  /** Reads a text file in the encoding that it was saved in. */
  String decode(byte[] bytes) throws IOException;

  /** Gives the file's text as XHTML. HTML and XML must be in UTF-8, whatever they declare. */
  void parse(Format format, byte[] bytes, ContentHandler xhtml) throws Exception;
}

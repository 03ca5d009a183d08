package dev.patchbay.search;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.cjk.CJKBigramFilter;
import org.apache.lucene.analysis.cjk.CJKWidthFilter;
import org.apache.lucene.analysis.en.EnglishPossessiveFilter;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter;
import org.apache.lucene.analysis.miscellaneous.WordDelimiterIterator;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;

/**
 * Cuts text into words without case or accents, an identifier into its parts, and Chinese, Japanese
 * or Korean into pairs of characters.
 */
final class Words {
  record Word(String text, int start, int end) {}

  static final Words OF_TEXT = new Words(true);
  static final Words OF_QUERY = new Words(false);

  private static final Pattern ACCENTS = Pattern.compile("[\\u0300-\\u036f]");
  private static final Pattern NOT_IN_A_TERM = Pattern.compile("[\\p{ASCII}&&\\W]");

  private final Analyzer analyzer;

  private Words(boolean singleCharacters) {
    this.analyzer = analyzer(singleCharacters);
  }

  List<Word> in(String text) {
    try (TokenStream tokens = analyzer.tokenStream("", text)) {
      CharTermAttribute token = tokens.addAttribute(CharTermAttribute.class);
      OffsetAttribute place = tokens.addAttribute(OffsetAttribute.class);
      List<Word> words = new ArrayList<>();
      tokens.reset();
      while (tokens.incrementToken()) {
        String folded = fold(token.toString());
        if (!folded.isEmpty()) {
          words.add(new Word(folded, place.startOffset(), place.endOffset()));
        }
      }
      tokens.end();
      return words;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String fold(String word) {
    if (isAscii(word)) {
      return word.toLowerCase(Locale.ROOT);
    }
    char[] bare =
        ACCENTS
            .matcher(Normalizer.normalize(word, Normalizer.Form.NFKD))
            .replaceAll("")
            .toCharArray();
    char[] plain = new char[4 * bare.length];
    int length = ASCIIFoldingFilter.foldToASCII(bare, 0, plain, 0, bare.length);
    return NOT_IN_A_TERM
        .matcher(new String(plain, 0, length))
        .replaceAll("")
        .toLowerCase(Locale.ROOT);
  }

  static boolean isAscii(String word) {
    for (int i = 0; i < word.length(); i++) {
      if (word.charAt(i) > Byte.MAX_VALUE) {
        return false;
      }
    }
    return true;
  }

  /** Single characters are indexed too, so that a query of just one finds them. */
  private static Analyzer analyzer(boolean singleCharacters) {
    int scripts =
        CJKBigramFilter.HAN
            | CJKBigramFilter.HIRAGANA
            | CJKBigramFilter.KATAKANA
            | CJKBigramFilter.HANGUL;
    int splits =
        WordDelimiterGraphFilter.GENERATE_WORD_PARTS
            | WordDelimiterGraphFilter.GENERATE_NUMBER_PARTS
            | WordDelimiterGraphFilter.SPLIT_ON_CASE_CHANGE;
    return new Analyzer() {
      @Override
      protected TokenStreamComponents createComponents(String field) {
        Tokenizer source = new StandardTokenizer();
        TokenStream parts =
            new WordDelimiterGraphFilter(
                new CJKWidthFilter(new EnglishPossessiveFilter(source)),
                true,
                WordDelimiterIterator.DEFAULT_WORD_DELIM_TABLE,
                splits,
                null);
        return new TokenStreamComponents(
            source, new CJKBigramFilter(parts, scripts, singleCharacters));
      }
    };
  }
}

package dev.patchbay.console;

import gg.jte.Content;
import java.util.List;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.owasp.html.HtmlPolicyBuilder;
import org.owasp.html.PolicyFactory;

/** Others' Markdown and HTML, reduced to what can only be read. It runs and loads nothing. */
public final class Prose {
  private static final List<Extension> EXTENSIONS = List.of(TablesExtension.create());
  private static final Parser PARSER = Parser.builder().extensions(EXTENSIONS).build();
  private static final HtmlRenderer RENDERER =
      HtmlRenderer.builder().extensions(EXTENSIONS).build();
  private static final PolicyFactory POLICY =
      new HtmlPolicyBuilder()
          .allowElements(
              "p br hr h1 h2 h3 h4 h5 h6 blockquote pre code kbd em strong b i u s del sub sup ul ol li dl dt dd table caption thead tbody tr th td a div"
                  .split(" "))
          .allowAttributes("href")
          .onElements("a")
          .allowAttributes("align", "colspan", "rowspan")
          .onElements("th", "td")
          .allowAttributes("start")
          .onElements("ol")
          .allowUrlProtocols("http", "https", "mailto")
          .requireRelsOnLinks("noopener", "noreferrer", "nofollow")
          .toFactory();

  private Prose() {}

  public static Content markdown(String text) {
    try {
      Node document = PARSER.parse(text);
      document.accept(new ImagesAsLinks());
      return html(RENDERER.render(document));
    } catch (StackOverflowError nestedTooDeeply) {
      return html(RENDERER.render(asCode(text)));
    }
  }

  private static Node asCode(String text) {
    IndentedCodeBlock block = new IndentedCodeBlock();
    block.setLiteral(text);
    return block;
  }

  /** An image's address can carry data out, so it is opened only by a click. */
  private static final class ImagesAsLinks extends AbstractVisitor {
    @Override
    public void visit(Image image) {
      Link link = new Link(image.getDestination(), null);
      link.appendChild(new Text(image.getFirstChild() == null ? "Image" : "Image: "));
      visitChildren(image);
      while (image.getFirstChild() != null) {
        link.appendChild(image.getFirstChild());
      }
      image.insertBefore(link);
      image.unlink();
    }
  }

  public static Content html(String html) {
    String safe = POLICY.sanitize(html);
    return output -> output.writeContent("<div class=\"prose\">" + safe + "</div>");
  }
}

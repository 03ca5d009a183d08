package dev.patchbay.e2e.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.Cookie;
import com.microsoft.playwright.options.ScreenshotAnimations;
import com.microsoft.playwright.options.ScreenshotCaret;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A person's browser on the console, with cookies of its own. When it is closed, the test fails if
 * any page logged an error, broke the content security policy, or made markup of {@link #HOSTILE}.
 */
public final class Tab implements AutoCloseable {
  /** For every field that is shown. It must stay text. */
  public static final String HOSTILE =
      "\"'><img src=x onerror=alert(1) data-hostile><b>&amp;${7*7}";

  private static final String WATCH =
      """
      addEventListener('securitypolicyviolation', e => console.error('CSP: ' + e.violatedDirective));
      new MutationObserver(() => {
        if (document.querySelector('[data-hostile]')) console.error('Text became markup');
      }).observe(document, { childList: true, subtree: true });""";

  private final Patchbay patchbay;
  private final BrowserContext context;
  private final Page page;
  private final List<String> errors = new ArrayList<>();
  private final List<String> expected = new ArrayList<>();

  private Tab(Patchbay patchbay) {
    this.patchbay = patchbay;
    context =
        Chromium.BROWSER.newContext(
            new Browser.NewContextOptions()
                .setViewportSize(1280, 800)
                .setPermissions(List.of("clipboard-read", "clipboard-write")));
    context.setDefaultTimeout(Chromium.PATIENCE_MILLIS);
    context.addInitScript(WATCH);
    context.onWebError(error -> errors.add(error.error()));
    context.onConsoleMessage(
        message -> {
          if (message.type().equals("error")) {
            errors.add(message.text() + " at " + message.location());
          }
        });
    context.onDialog(
        dialog -> {
          if (!dialog.type().equals("confirm")) {
            errors.add("A script opened a dialog: " + dialog.message());
          }
          dialog.accept();
        });
    page = context.newPage();
  }

  @SuppressWarnings("LockNotBeforeTry")
  public static Tab signedOut(Sandbox sandbox, Patchbay patchbay) {
    Chromium.TURN.lock();
    sandbox.own(Chromium.TURN::unlock);
    return sandbox.own(new Tab(patchbay));
  }

  /** Signed in without the sign-in page; see {@link Visitor}. */
  public static Tab of(Sandbox sandbox, Visitor visitor) {
    Tab tab = signedOut(sandbox, visitor.patchbay());
    String[] cookie = visitor.cookie().split("=", 2);
    tab.context.addCookies(List.of(new Cookie(cookie[0], cookie[1]).setUrl(tab.url("/"))));
    return tab;
  }

  public Page page() {
    return page;
  }

  public String url(String path) {
    return patchbay.url().resolve(path).toString();
  }

  public Tab open(String pathOrUrl) {
    page.navigate(url(pathOrUrl));
    return this;
  }

  /** Clicks the button or link of exactly this name. */
  public Tab click(String name) {
    page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true))
        .or(page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName(name).setExact(true)))
        .last()
        .click();
    return this;
  }

  /** Fills the control of this {@code name} attribute. */
  public Tab fill(String name, String value) {
    find("[name='" + name + "']:visible").fill(value);
    return this;
  }

  public Locator find(String selector) {
    return page.locator(selector);
  }

  /** Waits until the page shows the text. */
  public Tab sees(String text) {
    assertThat(page.getByText(text).filter(new Locator.FilterOptions().setVisible(true)).first())
        .isVisible();
    return this;
  }

  /** For a test that causes an error on purpose, such as "status of 404". */
  public Tab expectError(String part) {
    expected.add(part);
    return this;
  }

  /** With {@code -Dscreenshots=FOLDER}, saves the page in light, in dark and on a phone. */
  public Tab screenshot(String name) {
    String folder = System.getProperty("screenshots");
    if (folder != null) {
      save(Path.of(folder, name + "-phone.png"), 390, ColorScheme.LIGHT);
      save(Path.of(folder, name + "-dark.png"), 1280, ColorScheme.DARK);
      save(Path.of(folder, name + ".png"), 1280, ColorScheme.LIGHT);
    }
    return this;
  }

  private void save(Path file, int width, ColorScheme scheme) {
    page.setViewportSize(width, 800);
    page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
    page.screenshot(
        new Page.ScreenshotOptions()
            .setPath(file)
            .setFullPage(true)
            .setAnimations(ScreenshotAnimations.DISABLED)
            .setCaret(ScreenshotCaret.INITIAL));
  }

  @Override
  public void close() {
    context.close();
    errors.removeIf(error -> expected.stream().anyMatch(error::contains));
    // An Error would keep the sandbox from closing the rest.
    if (!errors.isEmpty()) {
      throw new IllegalStateException("The browser reported " + errors);
    }
  }
}
